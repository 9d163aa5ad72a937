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
    key_checksum bigint DEFAULT 0 NOT NULL,
    row_checksum bigint DEFAULT 0 NOT NULL
);
CREATE TABLE public.rngd_version (
    version integer NOT NULL
);
INSERT INTO public.rngd_clients VALUES ('alice', 7, 5);
INSERT INTO public.rngd_entries VALUES ('alice', 'c00090e4a7f51528b', 0, 144, 'de479ad1a5f140a2bcd302c8b99a239d1beb1cbead670713b2416c96c09e658f', 2764388832, 3266345733, '{"entry":0,"time":"2026-12-30T12:30:56Z","key":"8e078c56a8dc","note":"Zo\u00EB","salt":"round 71","distribution":"permutation","fields":{"n":4}}');
INSERT INTO public.rngd_entries VALUES ('alice', 'c00090e4a7f51528b', 1, 134, 'b023739caba7167e300adc32c9e6cca628ddf04a2ab1ae7079e16356295eb191', 1795320487, 2607552961, '{"entry":1,"time":"2026-12-30T12:30:56Z","key":"8e078c56a8dc","note":null,"distribution":"categorical","fields":{"weights":[1.0,2.0]}}');
INSERT INTO public.rngd_entries VALUES ('alice', 'c00090e4a7f51528e', 0, 127, '53440239fd7fea8b396913a532a0b59cf6ea099b00f7eea8cc315fd829ae2ea4', 357976013, 1850973589, '{"entry":0,"time":"2026-12-30T12:30:56Z","key":"85262480de09","note":null,"distribution":"integers","fields":{"min":1,"max":6}}');
INSERT INTO public.rngd_keys VALUES ('173adf2c46cb', 'alice', '14d0f474f4173a1f2df930d81cb9db7b263ca0b5243ac87b43b4005f3938e347', 1798633854, 1, 'admin', '', 9223372036854775807, 3205343473, 2831161763);
INSERT INTO public.rngd_keys VALUES ('85262480de09', 'alice', '41e2199a8a8f85eadf958e74a7460a82069a6e6a67fb6e0e6877ee1c6dc90100', 1798633854, 0, 'admin', '', 9223372036854775807, 118243509, 1634746280);
INSERT INTO public.rngd_keys VALUES ('8e078c56a8dc', 'alice', '1078098e9c3350654c07d2a09148ff61c906af40e7c081475be00e44a1306d01', 1798633854, 0, 'draw', 'trial', 32503680000, 3319777510, 1398136192);
INSERT INTO public.rngd_logs VALUES ('alice', 405);
INSERT INTO public.rngd_retries VALUES ('alice', 'c00090e4a7f515280', 'a7937b64b8caa58f03721bb6bacf5c78', 'd830c90c2a3dcc6caed707bf7f125fc7', 'engine=philox4x32-10&seed=0&subsequence=0&position=0', 32503680000, 2177189190, 3590187424);
INSERT INTO public.rngd_retries VALUES ('alice', 'c00090e4a7f515280', '381d5d94e168a810f723a90993e1a424', '9651d67e85016054f71dead49bb964a4', 'engine=philox4x32-10&seed=0&subsequence=0&position=3', 32503680000, 4271076480, 4036225588);
INSERT INTO public.rngd_retries VALUES ('alice', 'c00090e4a7f515288', 'b544a7686d1186680a9d8f24ff542b00', 'reserve-10', 'engine=ars5&seed=1&subsequence=0&position=0', 32503680000, 4294827726, 1613570375);
INSERT INTO public.rngd_retries VALUES ('alice', 'c00090e4a7f515288', '37a680133bd09342f934afb8dd2c7d9e', '6902a3026f0d692be77767ab52f8b421', 'engine=ars5&seed=1&subsequence=0&position=10', 32503680000, 3649298723, 75034401);
INSERT INTO public.rngd_retries VALUES ('alice', 'c00090e4a7f51528b', '496aca80e4d8f29fb8e8cd816c3afb48', 'fd097ab0e94f82d8d9f7905034e09fe6', '0 de479ad1a5f140a2bcd302c8b99a239d1beb1cbead670713b2416c96c09e658f', 32503680000, 3115805390, 474627524);
INSERT INTO public.rngd_streams VALUES ('alice', 'plain', 'engine=philox4x32-10&seed=0&subsequence=0&position=0', 'engine=philox4x32-10&seed=0&subsequence=0&position=7', 'c00090e4a7f515282', 'c00090e4a7f515280', '', '', '', '', 0, '', 1338365795, 2846309787);
INSERT INTO public.rngd_streams VALUES ('alice', 'far', 'engine=philox4x32-10&seed=18446744073709551615&subsequence=9&position=18446744073709551000', 'engine=philox4x32-10&seed=18446744073709551615&subsequence=9&position=18446744073709551000', 'c00090e4a7f515283', 'c00090e4a7f515283', '', '', '', '', 0, '', 2749629039, 89224920);
INSERT INTO public.rngd_streams VALUES ('alice', 'pairs', 'engine=philox4x32-10&seed=42&subsequence=0&position=0', 'engine=philox4x32-10&seed=42&subsequence=0&position=4&spare64=0', 'c00090e4a7f515285', 'c00090e4a7f515284', '', '', '', '', 0, '', 611660254, 3676044546);
INSERT INTO public.rngd_streams VALUES ('alice', 'points', 'engine=sobol32&seed=0&subsequence=0&dimensions=3&position=0', 'engine=sobol32&seed=0&subsequence=0&dimensions=3&position=6', 'c00090e4a7f515287', 'c00090e4a7f515286', '', '', '', '', 0, '', 2952920715, 1234608115);
INSERT INTO public.rngd_streams VALUES ('alice', 'quick', 'engine=ars5&seed=1&subsequence=0&position=0', 'engine=ars5&seed=1&subsequence=0&position=26', 'c00090e4a7f51528a', 'c00090e4a7f515288', '', '', '', '', 0, '', 1171595047, 2881737383);
INSERT INTO public.rngd_streams VALUES ('alice', 'trial', '', '', 'c00090e4a7f51528d', 'c00090e4a7f51528b', 'open', '7d61b389977c7f291a75a61a315e1bac74c8af5af34b6186598d03dfb40654f6', 'fb9737bacc7f967bac55bd9555e32b3977744d90ce5e0381b6d269373cbf74b6', '726f756e64203731', 2, 'b023739caba7167e300adc32c9e6cca628ddf04a2ab1ae7079e16356295eb191', 13949163, 833525768);
INSERT INTO public.rngd_streams VALUES ('alice', 'won', '', '', 'c00090e4a7f5152810', 'c00090e4a7f51528e', 'revealed', 'e03e1b1488e17adf1058962b27ce2d851e9592b1ecf7fbc1977d0caec92abbce', '8708e3e995e36301d33dac3285921e784290465c713a7601c4490f53549494f6', '', 1, '53440239fd7fea8b396913a532a0b59cf6ea099b00f7eea8cc315fd829ae2ea4', 1994794594, 3399835328);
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
