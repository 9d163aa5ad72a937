CREATE TABLE public.rngd_clients (
    name text NOT NULL COLLATE pg_catalog."C",
    streams bigint NOT NULL,
    retries bigint NOT NULL
);
CREATE TABLE public.rngd_forgotten (
    client text NOT NULL COLLATE pg_catalog."C",
    era text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.rngd_keys (
    id text NOT NULL COLLATE pg_catalog."C",
    client text NOT NULL COLLATE pg_catalog."C",
    hash text NOT NULL COLLATE pg_catalog."C",
    created bigint NOT NULL,
    revoked bigint NOT NULL
);
CREATE TABLE public.rngd_retries (
    client text NOT NULL COLLATE pg_catalog."C",
    era text NOT NULL COLLATE pg_catalog."C",
    key text NOT NULL COLLATE pg_catalog."C",
    fingerprint text NOT NULL COLLATE pg_catalog."C",
    start text NOT NULL COLLATE pg_catalog."C",
    expires bigint NOT NULL
);
CREATE TABLE public.rngd_streams (
    client text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    origin text NOT NULL COLLATE pg_catalog."C",
    state text NOT NULL COLLATE pg_catalog."C",
    tag text NOT NULL COLLATE pg_catalog."C",
    era text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.rngd_version (
    version integer NOT NULL
);
INSERT INTO public.rngd_clients VALUES ('alice', 4, 4);
INSERT INTO public.rngd_keys VALUES ('37eff73a848f', 'alice', 'b07aa7e3ac40cd53db3d3544cb426908eb7df3dc14d69794397b95ab33b652aa', 1798209460, 0);
INSERT INTO public.rngd_keys VALUES ('78408599974b', 'alice', '6b897b553b97684d59d972bb0474dbbfe7072406a767ffa2a278fc30b6c820d2', 1798209461, 1);
INSERT INTO public.rngd_retries VALUES ('alice', '014490e76cb73ce70', '381d5d94e168a810f723a90993e1a424', '9651d67e85016054f71dead49bb964a4', 'engine=philox4x32-10&seed=0&subsequence=0&position=3', 32503680000);
INSERT INTO public.rngd_retries VALUES ('alice', '014490e76cb73ce70', 'a7937b64b8caa58f03721bb6bacf5c78', 'd830c90c2a3dcc6caed707bf7f125fc7', 'engine=philox4x32-10&seed=0&subsequence=0&position=0', 32503680000);
INSERT INTO public.rngd_retries VALUES ('alice', '014490e76cb73ce74', 'bff6c4cea73ec192f21c5df12abb38e0', '10b89b64834737ffad414b9d48618c1b', 'engine=philox4x32-10&seed=42&subsequence=0&position=0', 32503680000);
INSERT INTO public.rngd_retries VALUES ('alice', '014490e76cb73ce76', '10a6df74533a79b10eeae99cde316847', '45340554cb239182a79bb7905daa43af', 'engine=sobol32&seed=0&subsequence=0&dimensions=3&position=0', 32503680000);
INSERT INTO public.rngd_streams VALUES ('alice', 'far', 'engine=philox4x32-10&seed=18446744073709551615&subsequence=9&position=18446744073709551000', 'engine=philox4x32-10&seed=18446744073709551615&subsequence=9&position=18446744073709551000', '200688226cababc60', '014490e76cb73ce73');
INSERT INTO public.rngd_streams VALUES ('alice', 'pairs', 'engine=philox4x32-10&seed=42&subsequence=0&position=0', 'engine=philox4x32-10&seed=42&subsequence=0&position=4&spare64=0', '200688226cababc61', '014490e76cb73ce74');
INSERT INTO public.rngd_streams VALUES ('alice', 'plain', 'engine=philox4x32-10&seed=0&subsequence=0&position=0', 'engine=philox4x32-10&seed=0&subsequence=0&position=7', '200688226cababc62', '014490e76cb73ce70');
INSERT INTO public.rngd_streams VALUES ('alice', 'points', 'engine=sobol32&seed=0&subsequence=0&dimensions=3&position=0', 'engine=sobol32&seed=0&subsequence=0&dimensions=3&position=6', '200688226cababc63', '014490e76cb73ce76');
INSERT INTO public.rngd_version VALUES (1);
ALTER TABLE ONLY public.rngd_clients
    ADD CONSTRAINT rngd_clients_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.rngd_forgotten
    ADD CONSTRAINT rngd_forgotten_pkey PRIMARY KEY (client, era);
ALTER TABLE ONLY public.rngd_keys
    ADD CONSTRAINT rngd_keys_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.rngd_retries
    ADD CONSTRAINT rngd_retries_pkey PRIMARY KEY (client, era, key);
ALTER TABLE ONLY public.rngd_streams
    ADD CONSTRAINT rngd_streams_pkey PRIMARY KEY (client, name);
ALTER TABLE ONLY public.rngd_version
    ADD CONSTRAINT rngd_version_pkey PRIMARY KEY (version);
CREATE INDEX rngd_retries_by_expiry ON public.rngd_retries USING btree (expires);
