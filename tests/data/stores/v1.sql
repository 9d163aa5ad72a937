CREATE TABLE public.rngd_clients (
    name text NOT NULL COLLATE pg_catalog."C",
    streams bigint NOT NULL,
    retries bigint NOT NULL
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
    stream text NOT NULL COLLATE pg_catalog."C",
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
    tag text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.rngd_version (
    version integer NOT NULL
);
INSERT INTO public.rngd_clients VALUES ('alice', 4, 4);
INSERT INTO public.rngd_keys VALUES ('c798dd13f416', 'alice', '5aa4a02fb6af4c09c7f64f68246ac9d9c8e6140fd3af1aabb429c8f248fcb6ad', 1798208612, 0);
INSERT INTO public.rngd_keys VALUES ('e838d55e30fd', 'alice', '46e973d324d70a6e36e15adef55585df1883fd8116f6153a8962657cb6a209e9', 1798208612, 1);
INSERT INTO public.rngd_retries VALUES ('alice', 'pairs', '16f7a0550a4fd8a87bec7ceed0853504', '10b89b64834737ffad414b9d48618c1b', 'engine=philox4x32-10&seed=42&subsequence=0&position=0', 32503680000);
INSERT INTO public.rngd_retries VALUES ('alice', 'plain', '381d5d94e168a810f723a90993e1a424', '9651d67e85016054f71dead49bb964a4', 'engine=philox4x32-10&seed=0&subsequence=0&position=3', 32503680000);
INSERT INTO public.rngd_retries VALUES ('alice', 'plain', 'a7937b64b8caa58f03721bb6bacf5c78', 'd830c90c2a3dcc6caed707bf7f125fc7', 'engine=philox4x32-10&seed=0&subsequence=0&position=0', 32503680000);
INSERT INTO public.rngd_retries VALUES ('alice', 'points', '043259be43d6572a7e20c3ba1dc1bf93', '45340554cb239182a79bb7905daa43af', 'engine=sobol32&seed=0&subsequence=0&dimensions=3&position=0', 32503680000);
INSERT INTO public.rngd_streams VALUES ('alice', 'far', 'engine=philox4x32-10&seed=18446744073709551615&subsequence=9&position=18446744073709551000', 'engine=philox4x32-10&seed=18446744073709551615&subsequence=9&position=18446744073709551000', '5177f785fe5eea1d0');
INSERT INTO public.rngd_streams VALUES ('alice', 'pairs', 'engine=philox4x32-10&seed=42&subsequence=0&position=0', 'engine=philox4x32-10&seed=42&subsequence=0&position=4&spare64=0', '5177f785fe5eea1d1');
INSERT INTO public.rngd_streams VALUES ('alice', 'plain', 'engine=philox4x32-10&seed=0&subsequence=0&position=0', 'engine=philox4x32-10&seed=0&subsequence=0&position=7', '5177f785fe5eea1d2');
INSERT INTO public.rngd_streams VALUES ('alice', 'points', 'engine=sobol32&seed=0&subsequence=0&dimensions=3&position=0', 'engine=sobol32&seed=0&subsequence=0&dimensions=3&position=6', '5177f785fe5eea1d3');
INSERT INTO public.rngd_version VALUES (1);
ALTER TABLE ONLY public.rngd_clients
    ADD CONSTRAINT rngd_clients_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.rngd_keys
    ADD CONSTRAINT rngd_keys_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.rngd_retries
    ADD CONSTRAINT rngd_retries_pkey PRIMARY KEY (client, stream, key);
ALTER TABLE ONLY public.rngd_streams
    ADD CONSTRAINT rngd_streams_pkey PRIMARY KEY (client, name);
ALTER TABLE ONLY public.rngd_version
    ADD CONSTRAINT rngd_version_pkey PRIMARY KEY (version);
CREATE INDEX rngd_retries_by_expiry ON public.rngd_retries USING btree (expires);
