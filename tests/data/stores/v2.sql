CREATE TABLE public.rngd_clients (
    client_name text NOT NULL COLLATE pg_catalog."C",
    streams bigint NOT NULL,
    retries bigint NOT NULL
);
CREATE TABLE public.rngd_entries (
    client_name text NOT NULL COLLATE pg_catalog."C",
    era text NOT NULL COLLATE pg_catalog."C",
    entry bigint NOT NULL,
    size bigint NOT NULL,
    digest text NOT NULL COLLATE pg_catalog."C",
    key_checksum bigint NOT NULL,
    row_checksum bigint NOT NULL,
    record text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.rngd_forgotten (
    client_name text NOT NULL COLLATE pg_catalog."C",
    era text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.rngd_keys (
    id text NOT NULL COLLATE pg_catalog."C",
    client_name text NOT NULL COLLATE pg_catalog."C",
    hash text NOT NULL COLLATE pg_catalog."C",
    created bigint NOT NULL,
    is_revoked bigint NOT NULL,
    role text DEFAULT 'admin'::text NOT NULL COLLATE pg_catalog."C",
    prefix text DEFAULT ''::text NOT NULL COLLATE pg_catalog."C",
    expires bigint DEFAULT '9223372036854775807'::bigint NOT NULL,
    key_checksum bigint DEFAULT 0 NOT NULL,
    row_checksum bigint DEFAULT 0 NOT NULL
);
CREATE TABLE public.rngd_logs (
    client_name text NOT NULL COLLATE pg_catalog."C",
    size bigint NOT NULL
);
CREATE TABLE public.rngd_retries (
    client_name text NOT NULL COLLATE pg_catalog."C",
    era text NOT NULL COLLATE pg_catalog."C",
    key text NOT NULL COLLATE pg_catalog."C",
    fingerprint text NOT NULL COLLATE pg_catalog."C",
    start text NOT NULL COLLATE pg_catalog."C",
    expires bigint NOT NULL,
    key_checksum bigint DEFAULT 0 NOT NULL,
    row_checksum bigint DEFAULT 0 NOT NULL
);
CREATE TABLE public.rngd_streams (
    client_name text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    origin text NOT NULL COLLATE pg_catalog."C",
    state text NOT NULL COLLATE pg_catalog."C",
    tag text NOT NULL COLLATE pg_catalog."C",
    era text NOT NULL COLLATE pg_catalog."C",
    seal text DEFAULT ''::text NOT NULL COLLATE pg_catalog."C",
    secret text DEFAULT ''::text NOT NULL COLLATE pg_catalog."C",
    commitment text DEFAULT ''::text NOT NULL COLLATE pg_catalog."C",
    salt text DEFAULT ''::text NOT NULL COLLATE pg_catalog."C",
    draws bigint DEFAULT 0 NOT NULL,
    digest text DEFAULT ''::text NOT NULL COLLATE pg_catalog."C",
    backed_up_at bigint DEFAULT 0 NOT NULL,
    revealed_at bigint DEFAULT 0 NOT NULL,
    revealed_by text DEFAULT ''::text NOT NULL COLLATE pg_catalog."C",
    key_checksum bigint DEFAULT 0 NOT NULL,
    row_checksum bigint DEFAULT 0 NOT NULL
);
CREATE TABLE public.rngd_version (
    version integer NOT NULL
);
INSERT INTO public.rngd_clients VALUES ('alice', 7, 5);
INSERT INTO public.rngd_entries VALUES ('alice', '7fbe9d22806d3a2cb', 0, 144, '9712ad3c03436c75942e16c9817a27095cf000f8749641a0b6d034c18517fd3d', 3249860816, 4063430368, '{"entry":0,"time":"2026-12-31T11:54:07Z","key":"7b52e4344693","note":"Zo\u00EB","salt":"round 71","distribution":"permutation","fields":{"n":4}}');
INSERT INTO public.rngd_entries VALUES ('alice', '7fbe9d22806d3a2cb', 1, 134, 'ad0d1028eefd31f2bed7285c70d5dc1757b640532ad6e8ad120fbff0ee1d8741', 2285757034, 808555108, '{"entry":1,"time":"2026-12-31T11:54:07Z","key":"7b52e4344693","note":null,"distribution":"categorical","fields":{"weights":[1.0,2.0]}}');
INSERT INTO public.rngd_entries VALUES ('alice', '7fbe9d22806d3a2ce', 0, 127, 'bdde299c43feab2ca0b881173f54d3d474c611762422d7292fe671264f2f51f6', 4224267851, 4182650114, '{"entry":0,"time":"2026-12-31T11:54:07Z","key":"6179ffa14488","note":null,"distribution":"integers","fields":{"min":1,"max":6}}');
INSERT INTO public.rngd_keys VALUES ('6179ffa14488', 'alice', '488fdc86bfb4b6947fa9c9f21d46c2859d88cba5b6379933e7baffd24f288e95', 1798718045, 0, 'admin', '', 9223372036854775807, 3983763700, 2742971605);
INSERT INTO public.rngd_keys VALUES ('7b52e4344693', 'alice', '7e4a96fdc66978954e5719f417a5b411636ef410db198de07f51426d87176258', 1798718045, 0, 'draw', 'trial', 32503680000, 566105998, 3956327227);
INSERT INTO public.rngd_keys VALUES ('b45be8c54f90', 'alice', '528a0ed60703fd09de994dcf97dfce3482d032aa38550ec69c6cfc8c4b6c49e5', 1798718045, 1, 'admin', '', 9223372036854775807, 381698271, 3258280905);
INSERT INTO public.rngd_logs VALUES ('alice', 405);
INSERT INTO public.rngd_retries VALUES ('alice', '7fbe9d22806d3a2c0', 'a7937b64b8caa58f03721bb6bacf5c78', 'd830c90c2a3dcc6caed707bf7f125fc7', 'engine=philox4x32-10&seed=0&subsequence=0&position=0', 32503680000, 3205231751, 534724960);
INSERT INTO public.rngd_retries VALUES ('alice', '7fbe9d22806d3a2c0', '381d5d94e168a810f723a90993e1a424', '9651d67e85016054f71dead49bb964a4', 'engine=philox4x32-10&seed=0&subsequence=0&position=3', 32503680000, 335043896, 4242234131);
INSERT INTO public.rngd_retries VALUES ('alice', '7fbe9d22806d3a2c8', 'b544a7686d1186680a9d8f24ff542b00', 'reserve-10', 'engine=ars5&seed=1&subsequence=0&position=0', 32503680000, 584625858, 1141186079);
INSERT INTO public.rngd_retries VALUES ('alice', '7fbe9d22806d3a2c8', '37a680133bd09342f934afb8dd2c7d9e', '6902a3026f0d692be77767ab52f8b421', 'engine=ars5&seed=1&subsequence=0&position=10', 32503680000, 3721385948, 1573667083);
INSERT INTO public.rngd_retries VALUES ('alice', '7fbe9d22806d3a2cb', '496aca80e4d8f29fb8e8cd816c3afb48', '9992ae33bc715a351b8bc19de2a17ebf', '0 9712ad3c03436c75942e16c9817a27095cf000f8749641a0b6d034c18517fd3d', 32503680000, 683613805, 3612289861);
INSERT INTO public.rngd_streams VALUES ('alice', 'plain', 'engine=philox4x32-10&seed=0&subsequence=0&position=0', 'engine=philox4x32-10&seed=0&subsequence=0&position=7', '7fbe9d22806d3a2c2', '7fbe9d22806d3a2c0', '', '', '', '', 0, '', 0, 0, '', 1338365795, 1193607778);
INSERT INTO public.rngd_streams VALUES ('alice', 'far', 'engine=philox4x32-10&seed=18446744073709551615&subsequence=9&position=18446744073709551000', 'engine=philox4x32-10&seed=18446744073709551615&subsequence=9&position=18446744073709551000', '7fbe9d22806d3a2c3', '7fbe9d22806d3a2c3', '', '', '', '', 0, '', 0, 0, '', 2749629039, 2804285489);
INSERT INTO public.rngd_streams VALUES ('alice', 'pairs', 'engine=philox4x32-10&seed=42&subsequence=0&position=0', 'engine=philox4x32-10&seed=42&subsequence=0&position=4&spare64=0', '7fbe9d22806d3a2c5', '7fbe9d22806d3a2c4', '', '', '', '', 0, '', 0, 0, '', 611660254, 41354987);
INSERT INTO public.rngd_streams VALUES ('alice', 'points', 'engine=sobol32&seed=0&subsequence=0&dimensions=3&position=0', 'engine=sobol32&seed=0&subsequence=0&dimensions=3&position=6', '7fbe9d22806d3a2c7', '7fbe9d22806d3a2c6', '', '', '', '', 0, '', 0, 0, '', 2952920715, 1779571000);
INSERT INTO public.rngd_streams VALUES ('alice', 'quick', 'engine=ars5&seed=1&subsequence=0&position=0', 'engine=ars5&seed=1&subsequence=0&position=26', '7fbe9d22806d3a2ca', '7fbe9d22806d3a2c8', '', '', '', '', 0, '', 0, 0, '', 1171595047, 3445926195);
INSERT INTO public.rngd_streams VALUES ('alice', 'trial', '', '', '7fbe9d22806d3a2cd', '7fbe9d22806d3a2cb', 'open', '633357102f0a052329f969e077e83ba481fe5ae8a9d3aa13b2ca5154f905bee9', '097784396290a0cb196cc47f1245b07fb19182962e07c028baa52d47a1ebc7e4', '726f756e64203731', 2, 'ad0d1028eefd31f2bed7285c70d5dc1757b640532ad6e8ad120fbff0ee1d8741', 0, 0, '', 13949163, 305120406);
INSERT INTO public.rngd_streams VALUES ('alice', 'won', '', '', '7fbe9d22806d3a2c10', '7fbe9d22806d3a2ce', 'revealed', 'e0cc08edf3563cb441564ee3d6c5486d86f0df382624f339bb549d2077446182', '007538f7ca426d3e63eb15371bb849ced8a0d772c1a0f4858df29db507b66d5f', '', 1, 'bdde299c43feab2ca0b881173f54d3d474c611762422d7292fe671264f2f51f6', 0, 1798718047, '6179ffa14488', 1994794594, 1892009046);
INSERT INTO public.rngd_version VALUES (2);
ALTER TABLE ONLY public.rngd_clients
    ADD CONSTRAINT rngd_clients_pkey PRIMARY KEY (client_name);
ALTER TABLE ONLY public.rngd_entries
    ADD CONSTRAINT rngd_entries_pkey PRIMARY KEY (client_name, era, entry);
ALTER TABLE ONLY public.rngd_forgotten
    ADD CONSTRAINT rngd_forgotten_pkey PRIMARY KEY (client_name, era);
ALTER TABLE ONLY public.rngd_keys
    ADD CONSTRAINT rngd_keys_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.rngd_logs
    ADD CONSTRAINT rngd_logs_pkey PRIMARY KEY (client_name);
ALTER TABLE ONLY public.rngd_retries
    ADD CONSTRAINT rngd_retries_pkey PRIMARY KEY (client_name, era, key);
ALTER TABLE ONLY public.rngd_streams
    ADD CONSTRAINT rngd_streams_pkey PRIMARY KEY (client_name, name);
ALTER TABLE ONLY public.rngd_version
    ADD CONSTRAINT rngd_version_pkey PRIMARY KEY (version);
CREATE INDEX rngd_retries_by_expiry ON public.rngd_retries USING btree (expires);
