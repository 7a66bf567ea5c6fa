# A name is a stem and an ending; once those run short, with a middle between them.
# Names belong to the map and are the same in every language.
stems: [
  Aber, Adel, Alder, Alten, Amber, Anger, Arden, Arn, Aspen, Auer, Aven, Bal, Baren, Bel, Beren,
  Birken, Blan, Bor, Bram, Bran, Brenn, Bron, Cal, Camber, Car, Castel, Cor, Cran, Dal, Darn,
  Del, Dor, Dorn, Draken, Dun, Eber, Eisen, Elder, Ellen, Elm, Ember, Erlen, Eschen, Ester,
  Falken, Far, Fel, Fen, Fern, Finster, Fal, Gal, Gar, Gelder, Glen, Gol, Gram, Gren, Gris,
  Hagen, Hal, Har, Hasel, Hel, Heron, Hol, Horn, Ilm, Imber, Isen, Iver, Jar, Jor, Kal, Kar, Kel,
  Kessel, Kor, Kron, Lan, Lauen, Ler, Lin, Linden, Lor, Lun, Mal, Mar, Meer, Mel, Mer, Mir,
  Morgen, Mor, Nebel, Nor, Ober, Ol, Orm, Osten, Otter, Pel, Per, Quen, Raben, Ran,
  Raven, Regen, Ren, Rin, Roden, Rosen, Rowan, Run, Sal, Sar, Sel, Silber, Sol, Sor, Stein, Storm,
  Sunder, Tal, Tannen, Tar, Tel, Thorn, Tor, Trel, Ul, Ulmen, Umber, Val, Var, Vel, Ver, Vin,
  Wal, Wel, Wen, Wester, Wil, Winter, Wolken, Yar, Zar, Zel,
]
middles: [a, e, i, o, an, en, in, el, er, ar, or, is]
endings:
  land: [
    ach, ania, ara, au, avia, bruck, dale, den, dor, eth, feld, fell, gard, gau, hain, heath, holt,
    ia, ien, ing, is, land, loh, mark, march, mere, mont, moor, ora, os, ried, rode, stein, tal,
    und, vale, wald, wold, wick, yn,
  ]
  town: [
    bach, berg, born, burg, bury, by, dorf, ford, furt, gate, hall, ham, haven, heim, hof, holm,
    stadt, stead, ton, well,
  ]
  water: [a, ana, ara, ea, ia, ina, is, ora, um, us, une]
# As on old charts.
seas: ["Mare {name}", "Mare {name}", "Sinus {name}"]
