# The words that other programs and people use for what a province has. Case and spacing do not count.
headings:
  id: [province_id, prov_id, number, nr, nummer, provinz_id, kennung]
  name: [province_name, provinzname, gebietsname]
  kind: [province_type, province_kind, art]
  terrain: [province_terrain, terrain_type, gelände, gelaende, landschaft, biome]
  owner: [besitzer, eigentümer, realm, reich, player, spieler]
  owner_colour: [owner_color, besitzerfarbe]
  owner_pattern: [besitzermuster]
  note: [notes, public_note, notiz, öffentliche_notiz]
  gm_note: [gm_notes, game_masters_note, spielleiternotiz, notiz_der_spielleitung, sl_notiz]
# In a table only. Geographic files use these words for other things.
table_headings:
  province: [provinz, gebiet]
  type: [typ]
  state: [staat]
  colour: [color, farbe, rgb, hex, hex_color, hex_colour]
  red: [r, rot]
  green: [g, grün]
  blue: [b, blau]
  neighbours: [neighbors, nachbarn]
# A field of GeoJSON whose name holds one of these is likely to name the features.
name_fields: [name, nom, nombre, nome, naam, nazwa, nazev, název, naziv, namn, navn, nimi, nume, nev,
  név, isim, adi, gen, bezeichnung, label, title, province, provinz, nam, название, имя, όνομα, 名, 名称, 名前, 이름]
# Such fields differ even between the islands of one province.
piece_fields: [id, fid, gid, oid, uid, objectid, ogc_fid, cartodb_id, index, part, piece, island, area,
  areakm2, areasqkm, shape_area, shape_leng, shape_length, length, perimeter]
# What people and spreadsheets write where there is no value.
blanks: ["-", "–", "—", "n/a", "#n/a", "#nv"]
kinds:
  land: [island, isle, insel, coast, coastal, continent, festland, wasteland]
  sea: [ocean, lake, water, sea_zone, marine, meer, see, ozean, wasser, seezone, seegebiet, meeresgebiet]
terrains:
  plains: [plain, grassland, grass, steppe, savanna, flachland, grasland]
  forest: [forests, woods, wood, woodland, jungle, taiga, tropical_seasonal_forest,
    temperate_deciduous_forest, tropical_rainforest, temperate_rainforest]
  hills: [hill, highland, highlands, hügelland]
  mountains: [mountain, berge]
  swamp: [marsh, wetland, wetlands, moor]
  desert: [hot_desert, cold_desert]
  tundra: [glacier, arctic, ice]
# Azgaar's standard biomes, by number.
biomes: [marine, hot_desert, cold_desert, savanna, grassland, tropical_seasonal_forest,
  temperate_deciduous_forest, tropical_rainforest, temperate_rainforest, taiga, tundra, glacier, wetland]
