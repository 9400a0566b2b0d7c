BEGIN TRANSACTION;
CREATE TABLE records (
    seq INTEGER PRIMARY KEY,
    time REAL NOT NULL,
    kind TEXT NOT NULL,
    game TEXT NOT NULL,
    play TEXT NOT NULL,
    fields TEXT NOT NULL,
    wheel INTEGER REFERENCES wheels
);
INSERT INTO "records" VALUES(1,1.79817074334939837453e+09,'browsed','','','{}',NULL);
INSERT INTO "records" VALUES(2,1.79817074334939908976e+09,'match','lotti','referee','{"rules":{"exact_finish":true,"mole_into_hole":true,"may_pass":false},"board":{"finish":24,"holes":[4,9,13,18,22],"bridges":[[6,11],[15,20]]},"position":{"players":[{"colour":"red","rabbits":[0,0]},{"colour":"yellow","rabbits":[0,0]}],"turn":0,"planks":[4,13],"bridge":0}}',NULL);
INSERT INTO "records" VALUES(3,1.7981707433493993282e+09,'spin','lotti','referee','{"result":"2","sector":0,"player":"red"}',1);
INSERT INTO "records" VALUES(4,1.7981707433493993282e+09,'move','lotti','referee','{"position":{"players":[{"colour":"red","rabbits":[0,2]},{"colour":"yellow","rabbits":[0,0]}],"turn":1,"planks":[4,13],"bridge":0}}',NULL);
INSERT INTO "records" VALUES(5,1.79817074334939956672e+09,'spin','lotti','referee','{"result":"3","sector":2,"player":"yellow"}',1);
INSERT INTO "records" VALUES(6,1.79817074334939980512e+09,'move','lotti','referee','{"position":{"players":[{"colour":"red","rabbits":[0,2]},{"colour":"yellow","rabbits":[0,4]}],"turn":0,"planks":[4,13],"bridge":0}}',NULL);
INSERT INTO "records" VALUES(7,1.79817074334939980512e+09,'undo','lotti','referee','{}',NULL);
INSERT INTO "records" VALUES(8,1.79817074334940052039e+09,'undo','lotti','referee','{}',NULL);
INSERT INTO "records" VALUES(9,1.79817074334940052039e+09,'move','lotti','referee','{"position":{"players":[{"colour":"red","rabbits":[0,2]},{"colour":"yellow","rabbits":[0,0]}],"turn":1,"planks":[4,13],"bridge":0}}',NULL);
INSERT INTO "records" VALUES(10,1.79817074334940075878e+09,'kept-spin','lotti','referee','{"sector":2}',NULL);
INSERT INTO "records" VALUES(11,1.79817074334940099717e+09,'move','lotti','referee','{"position":{"players":[{"colour":"red","rabbits":[0,2]},{"colour":"yellow","rabbits":[0,4]}],"turn":0,"planks":[4,13],"bridge":0}}',NULL);
INSERT INTO "records" VALUES(12,1.79817074334940123561e+09,'undo','lotti','referee','{}',NULL);
INSERT INTO "records" VALUES(13,1.79817074334940123561e+09,'undo','lotti','referee','{}',NULL);
INSERT INTO "records" VALUES(14,1.79817074334940123561e+09,'fix','lotti','referee','{"position":{"players":[{"colour":"red","rabbits":[0,0]},{"colour":"yellow","rabbits":[0,0]}],"turn":0,"planks":[4,13],"bridge":1}}',NULL);
INSERT INTO "records" VALUES(15,1.79817074334940171244e+09,'match','picnic','referee','{"rules":{"advanced":false,"may_pass":false},"table":{"string":2.85,"tolerance":0.2,"tiles":[{"kind":"picnic","x":0.0,"y":0.0},{"kind":"garden","x":0.0,"y":-1.6},{"kind":"mountain","x":-1.131370849898,"y":-1.131370849898},{"kind":"forest","x":-1.6,"y":0.0},{"kind":"countryside","x":-1.131370849898,"y":1.131370849898},{"kind":"garden","x":0.0,"y":1.6},{"kind":"mountain","x":1.131370849898,"y":1.131370849898},{"kind":"forest","x":1.6,"y":0.0},{"kind":"countryside","x":1.131370849898,"y":-1.131370849898},{"kind":"garden","x":-0.994976924149,"y":-2.402086784529},{"kind":"mountain","x":-2.402086784529,"y":-0.994976924149},{"kind":"forest","x":-2.402086784529,"y":0.994976924149},{"kind":"countryside","x":-0.994976924149,"y":2.402086784529},{"kind":"garden","x":0.994976924149,"y":2.402086784529},{"kind":"mountain","x":2.402086784529,"y":0.994976924149},{"kind":"forest","x":2.402086784529,"y":-0.994976924149},{"kind":"countryside","x":0.994976924149,"y":-2.402086784529}]},"position":{"players":[{"colour":"red","rabbit":0,"fox":0,"food":[]},{"colour":"yellow","rabbit":0,"fox":0,"food":[]}],"turn":0,"counters":[[],["unknown"],["unknown"],["unknown"],["unknown"],["unknown"],["unknown"],["unknown"],["unknown"],["unknown"],["unknown"],["unknown"],["unknown"],["unknown"],["unknown"],["unknown"],["unknown"]],"turned":[]}}',NULL);
INSERT INTO "records" VALUES(16,1.79817074334940195084e+09,'spin','picnic','referee','{"result":{"rabbit":"garden","fox":"forest"},"sector":2,"player":"red"}',2);
INSERT INTO "records" VALUES(17,1.79817074334940195084e+09,'move','picnic','referee','{"position":{"players":[{"colour":"red","rabbit":1,"fox":0,"food":["carrot"]},{"colour":"yellow","rabbit":0,"fox":0,"food":[]}],"turn":1,"counters":[[],[],["unknown"],["unknown"],["unknown"],["unknown"],["unknown"],["unknown"],["unknown"],["unknown"],["unknown"],["unknown"],["unknown"],["unknown"],["unknown"],["unknown"],["unknown"]],"turned":[]}}',NULL);
INSERT INTO "records" VALUES(18,1.79817074334940218928e+09,'end','picnic','referee','{}',NULL);
INSERT INTO "records" VALUES(19,1.79817074334940242771e+09,'over','picnic','referee','{"winners":["red"]}',NULL);
INSERT INTO "records" VALUES(20,1.79817074334940242771e+09,'spin','die','turns','{"result":"4","sector":3,"player":"red"}',3);
INSERT INTO "records" VALUES(21,1.79817074334940266611e+09,'turn','die','turns','{"player":"red"}',NULL);
INSERT INTO "records" VALUES(22,1.79817074334940266611e+09,'over','die','turns','{"winners":["red"]}',NULL);
INSERT INTO "records" VALUES(23,1.79817074334940266611e+09,'stopped','','','{}',NULL);
CREATE TABLE wheels (id INTEGER PRIMARY KEY, odds TEXT NOT NULL UNIQUE);
INSERT INTO "wheels" VALUES(1,'{"labels":["2","plank","3","bridge","mole"],"weights":[1,1,1,1,1]}');
INSERT INTO "wheels" VALUES(2,'{"labels":["garden garden","garden mountain","garden forest","garden countryside","mountain garden","mountain mountain","mountain forest","mountain countryside","forest garden","forest mountain","forest forest","forest countryside","countryside garden","countryside mountain","countryside forest","countryside countryside"],"weights":[1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1]}');
INSERT INTO "wheels" VALUES(3,'{"labels":["1","2","3","4","5","6"],"weights":[1,1,1,1,1,1]}');
CREATE INDEX threads ON records (game, play);
COMMIT;
PRAGMA user_version = 1;
