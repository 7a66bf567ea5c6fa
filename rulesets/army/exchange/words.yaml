# The labels of text lists and the headings of CSV files. The first in the user's language is
# written; all are read, in every language. That is why they are not in the translations.
army: {en: [Army, Army name, Roster], de: [Armee, Armeename, Heer]}
game: {en: [Game, Ruleset], de: [Spiel, Regelwerk]}
people: {en: [People], de: [Volk]}
points_limit: {en: [Points limit, Limit], de: [Punktelimit, Punktegrenze]}
armies: {en: [Armies], de: [Armeen]}
council: {en: [Council], de: [Rat]}
league: {en: [League], de: [Bund, Liga]}
branches: {en: [Branches], de: [Zweige]}
army_notes: {en: [Army notes], de: [Notizen zur Armee]}
whole_army: {en: [Whole army], de: [Ganze Armee]}

unit:
  en: [Unit, Units, Unit type, Unit id, Type, Troop, Troops]
  de: [Einheit, Einheiten, Einheitentyp, Typ, Truppe, Truppen, Truppentyp]
count:
  en: [Count, Models, Model count, Number of models, Figures, Number, Quantity, Qty, Amount, Size]
  de: [Anzahl, Anz., Modelle, Figuren, Menge, Stück, Zahl]
name: {en: [Name, Squad, Squad name], de: [Name, Trupp, Truppname, Bezeichnung]}
gear: {en: [Gear, Equipment, Wargear], de: [Ausrüstung, Ausstattung]}
secret: {en: [Secret, Secret gear], de: [Geheim, Geheime Ausrüstung]}
profile: {en: [Own values, Profile], de: [Eigene Werte, Profil]}
notes: {en: [Notes, Note, Comment, Comments], de: [Notizen, Notiz, Bemerkung, Bemerkungen, Kommentar]}

# These follow from the rest, and are worked out anew on import.
rank: {en: [Rank], de: [Stand, Rang]}
values: {en: [Values], de: [Werte]}
house: {en: [House values], de: [Hauswerte]}
price: {en: [Points each, Price], de: [Punkte je Modell, Preis]}
points: {en: [Points, Pts, Cost], de: [Punkte, Pkt., Kosten]}
total: {en: [Total, Sum], de: [Summe, Gesamt, Insgesamt]}
verdict: {en: [Verdict], de: [Urteil]}
problem: {en: [Problem], de: [Verstoß]}
version: {en: [Version], de: [Fassung]}

# After "Whole army".
legal: {en: [legal], de: [gültig]}
not_legal: {en: [not legal], de: [ungültig]}

# Under "Secret", in place of items.
all_gear:
  en: ["yes", "y", x, ×, ✓, ✔, ✔️, ☑, ✅, ☒, "true", "1", all, everything, secret, hidden]
  de: [ja, j, wahr, alle, alles, geheim]
no_gear: {en: ["no", "n", "false", "0", none, nothing, ☐, —], de: [nein, falsch, keine, nichts]}

# In a typed line: 20 knights with lance and shield, 1,500 pts.
pts: {en: [pts, pt, points, point, p], de: [Pkt., Pkt, Punkte, Punkt]}
with: {en: [with], de: [mit]}
and: {en: [and], de: [und]}
one: {en: [a, an, one, the], de: [ein, eine, einen, der, die]}
