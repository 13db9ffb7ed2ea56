-- What the migrations make. Written by "npm run dump:schema"; do not edit.

CREATE FUNCTION public.assume(holds boolean, what text) RETURNS void
    LANGUAGE plpgsql
    AS $$
    BEGIN
      IF holds IS NOT TRUE THEN
        RAISE EXCEPTION 'it is no longer true that %; the service will read again and repeat the command', what
          USING ERRCODE = 'WA001';
      END IF;
    END $$;

CREATE FUNCTION public.id_order(id uuid) RETURNS bigint
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    AS $$
      SELECT ('x' || encode(substr(uuid_send(id), 1, 6) || substr(uuid_send(id), 8, 2), 'hex'))::bit(64)::bigint
    $$;

CREATE FUNCTION public.list_key(account_id text, status text, event text, endpoint_id uuid) RETURNS bigint
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    AS $$
      SELECT hashtextextended(account_id, hashtextextended(status, hashtextextended(event, uuid_hash_extended(endpoint_id, 0))))
    $$;

CREATE FUNCTION public.raise_routing_version() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
    BEGIN
      UPDATE accounts SET routing_version = routing_version + 1 WHERE id = NEW.account_id;
      RETURN NULL;
    END $$;

CREATE FUNCTION public.refuse_change_to_events() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
    BEGIN
      RAISE EXCEPTION 'events are append-only: % is refused', TG_OP;
    END $$;

CREATE TABLE public.accounts (
    id text NOT NULL COLLATE pg_catalog."C",
    name text,
    secret bytea NOT NULL,
    previous_secret bytea,
    previous_expires_at timestamp with time zone,
    version integer NOT NULL,
    created_at timestamp with time zone NOT NULL,
    updated_at timestamp with time zone NOT NULL,
    routing_version integer DEFAULT 0 NOT NULL
);

CREATE TABLE public.api_keys (
    id uuid NOT NULL,
    key_sha256 text NOT NULL COLLATE pg_catalog."C",
    role text NOT NULL,
    account_id text COLLATE pg_catalog."C",
    name text,
    created_by uuid NOT NULL,
    created_at timestamp with time zone NOT NULL,
    expires_at timestamp with time zone,
    CONSTRAINT api_keys_check CHECK (((role = 'account'::text) = (account_id IS NOT NULL)))
);

CREATE TABLE public.attempt_recount (
    only_row boolean DEFAULT true NOT NULL,
    uncounted_before timestamp with time zone NOT NULL,
    CONSTRAINT attempt_recount_only_row_check CHECK (only_row)
);

CREATE TABLE public.audit_checkpoint (
    only_row boolean DEFAULT true NOT NULL,
    size bigint NOT NULL,
    root text NOT NULL,
    note text NOT NULL,
    public_key text,
    mac text,
    CONSTRAINT audit_checkpoint_only_row_check CHECK (only_row),
    CONSTRAINT audit_checkpoint_size_check CHECK ((size >= 0))
);

CREATE TABLE public.audit_tiles (
    index bigint NOT NULL,
    level integer NOT NULL,
    hashes bytea NOT NULL
);

CREATE TABLE public.batches (
    id uuid NOT NULL,
    created_at timestamp with time zone NOT NULL,
    updated_at timestamp with time zone NOT NULL,
    size bigint,
    version integer NOT NULL,
    completed_items integer NOT NULL,
    failed_items integer NOT NULL,
    url_message_id uuid,
    message_id uuid,
    account_id text NOT NULL COLLATE pg_catalog."C",
    batch_id text NOT NULL COLLATE pg_catalog."C"
)
WITH (fillfactor='80');

CREATE TABLE public.bodies (
    message_id uuid NOT NULL,
    body bytea NOT NULL,
    webhook_url bytea
);

CREATE TABLE public.claims (
    token uuid NOT NULL,
    leased_at timestamp with time zone NOT NULL,
    expires_at timestamp with time zone NOT NULL,
    delivery_ids uuid[] NOT NULL
)
WITH (autovacuum_vacuum_threshold='2000', autovacuum_vacuum_cost_delay='0', vacuum_truncate='false');
ALTER TABLE ONLY public.claims ALTER COLUMN delivery_ids SET STORAGE EXTERNAL;

CREATE TABLE public.cursors (
    name text NOT NULL COLLATE pg_catalog."C",
    "position" bigint NOT NULL
);

CREATE TABLE public.delivery_stats (
    bucket timestamp with time zone NOT NULL,
    endpoint_id uuid NOT NULL,
    pending integer NOT NULL,
    retrying integer NOT NULL,
    succeeded integer NOT NULL,
    failed integer NOT NULL,
    cancelled integer NOT NULL,
    ms_5 integer NOT NULL,
    ms_10 integer NOT NULL,
    ms_25 integer NOT NULL,
    ms_50 integer NOT NULL,
    ms_100 integer NOT NULL,
    ms_250 integer NOT NULL,
    ms_500 integer NOT NULL,
    ms_1000 integer NOT NULL,
    ms_2500 integer NOT NULL,
    ms_5000 integer NOT NULL,
    ms_10000 integer NOT NULL,
    ms_30000 integer NOT NULL,
    account_id text NOT NULL COLLATE pg_catalog."C",
    grain text NOT NULL COLLATE pg_catalog."C",
    first_attempts_succeeded integer DEFAULT 0 NOT NULL,
    first_attempts_failed integer DEFAULT 0 NOT NULL,
    later_attempts_succeeded integer DEFAULT 0 NOT NULL,
    later_attempts_failed integer DEFAULT 0 NOT NULL
)
WITH (fillfactor='70');

CREATE TABLE public.destination_health (
    id uuid NOT NULL,
    account_id text COLLATE pg_catalog."C",
    origin text,
    failing_since timestamp with time zone,
    last_failure_at timestamp with time zone,
    last_error text,
    last_error_message text,
    last_status_code integer,
    exhausted boolean NOT NULL,
    alerted boolean NOT NULL,
    disabled boolean DEFAULT false NOT NULL,
    outage_since timestamp with time zone,
    outage_lost boolean DEFAULT false NOT NULL,
    loss_since timestamp with time zone,
    loss_ended_at timestamp with time zone,
    expires_at timestamp with time zone
)
WITH (fillfactor='70');

CREATE TABLE public.encryption_check (
    only_row boolean DEFAULT true NOT NULL,
    sealed bytea NOT NULL,
    CONSTRAINT encryption_check_only_row_check CHECK (only_row)
);

CREATE TABLE public.endpoint_urls (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    endpoint_id uuid NOT NULL,
    url_sha256 text NOT NULL COLLATE pg_catalog."C",
    url bytea NOT NULL
);

CREATE TABLE public.endpoints (
    id uuid NOT NULL,
    account_id text NOT NULL COLLATE pg_catalog."C",
    url bytea,
    origin text NOT NULL,
    url_sha256 text NOT NULL COLLATE pg_catalog."C",
    headers bytea,
    event_types text[],
    enabled boolean NOT NULL,
    description text,
    rate_limit integer,
    disabled_reason text,
    draining_since timestamp with time zone,
    deleted_at timestamp with time zone,
    version integer NOT NULL,
    created_at timestamp with time zone NOT NULL,
    updated_at timestamp with time zone NOT NULL
);

CREATE TABLE public.erasures (
    id uuid NOT NULL,
    message_ids uuid[] NOT NULL
);

CREATE TABLE public.event_counter (
    only_row boolean DEFAULT true NOT NULL,
    "position" bigint NOT NULL,
    CONSTRAINT event_counter_only_row_check CHECK (only_row)
);

CREATE TABLE public.events (
    "position" bigint NOT NULL,
    occurred_at timestamp(3) with time zone NOT NULL,
    version integer NOT NULL,
    stream text NOT NULL COLLATE pg_catalog."C",
    type text NOT NULL COLLATE pg_catalog."C",
    account_id text COLLATE pg_catalog."C",
    actor text NOT NULL COLLATE pg_catalog."C",
    data text NOT NULL,
    CONSTRAINT events_version_check CHECK ((version > 0))
);

CREATE TABLE public.finished_deliveries (
    id uuid NOT NULL,
    endpoint_id uuid NOT NULL,
    added_to uuid,
    last_duration_ms integer,
    account_id text NOT NULL COLLATE pg_catalog."C",
    status text NOT NULL COLLATE pg_catalog."C",
    event text NOT NULL COLLATE pg_catalog."C",
    batch_id text COLLATE pg_catalog."C"
);

CREATE TABLE public.health_incomplete (
    only_row boolean DEFAULT true NOT NULL,
    CONSTRAINT health_incomplete_only_row_check CHECK (only_row)
);

CREATE TABLE public.idempotency_keys (
    id uuid NOT NULL,
    account_id text COLLATE pg_catalog."C",
    hold uuid,
    call bytea,
    created_at timestamp with time zone NOT NULL,
    expires_at timestamp with time zone NOT NULL
);

CREATE TABLE public.kafka_positions (
    group_id text NOT NULL COLLATE pg_catalog."C",
    topic text NOT NULL COLLATE pg_catalog."C",
    partition integer NOT NULL,
    topic_id text COLLATE pg_catalog."C",
    next_offset bigint NOT NULL
);

CREATE TABLE public.messages (
    id uuid NOT NULL,
    dedup_key uuid NOT NULL,
    "timestamp" timestamp with time zone NOT NULL,
    item_events boolean,
    own_url boolean NOT NULL,
    test boolean NOT NULL,
    account_id text NOT NULL COLLATE pg_catalog."C",
    status text NOT NULL COLLATE pg_catalog."C",
    event text NOT NULL COLLATE pg_catalog."C",
    job_id text COLLATE pg_catalog."C",
    batch_id text COLLATE pg_catalog."C",
    reason text,
    detail text,
    delivery_ids uuid[],
    warnings text
);

CREATE TABLE public.migrations (
    id integer NOT NULL,
    "timestamp" bigint NOT NULL,
    name character varying NOT NULL
);

CREATE SEQUENCE public.migrations_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;

ALTER SEQUENCE public.migrations_id_seq OWNED BY public.migrations.id;

CREATE TABLE public.open_deliveries (
    id uuid NOT NULL,
    message_id uuid NOT NULL,
    endpoint_id uuid NOT NULL,
    lane uuid NOT NULL,
    added_to uuid,
    lease_token uuid,
    due_at timestamp with time zone,
    last_duration_ms integer,
    manual boolean NOT NULL,
    state text COLLATE pg_catalog."C",
    account_id text NOT NULL COLLATE pg_catalog."C",
    status text NOT NULL COLLATE pg_catalog."C",
    event text NOT NULL COLLATE pg_catalog."C",
    batch_id text COLLATE pg_catalog."C",
    origin text NOT NULL,
    leased_url_sha256 text,
    waiting_reason text
)
WITH (fillfactor='45', autovacuum_vacuum_scale_factor='0.01', autovacuum_vacuum_threshold='2000', autovacuum_vacuum_cost_delay='0', vacuum_truncate='false');

CREATE TABLE public.rate_limits (
    endpoint_id uuid NOT NULL,
    next_at double precision NOT NULL
)
WITH (fillfactor='50');

CREATE TABLE public.rejected_messages (
    id uuid NOT NULL,
    record_key uuid NOT NULL,
    created_at timestamp with time zone NOT NULL,
    "offset" bigint NOT NULL,
    partition integer NOT NULL,
    topic text NOT NULL,
    account_id text COLLATE pg_catalog."C",
    job_id text COLLATE pg_catalog."C",
    reason text NOT NULL,
    raw bytea,
    batch_id text COLLATE pg_catalog."C"
);

CREATE TABLE public.responses (
    delivery_id uuid NOT NULL,
    number integer NOT NULL,
    body bytea NOT NULL
);

CREATE TABLE public.stats_changes (
    id bigint NOT NULL,
    account_ids text[] NOT NULL COLLATE pg_catalog."C",
    endpoint_ids uuid[] NOT NULL,
    minutes timestamp with time zone[] NOT NULL,
    counters text[] NOT NULL,
    durations_ms integer[] NOT NULL,
    weights integer[] NOT NULL
)
WITH (toast_tuple_target='8160', autovacuum_vacuum_threshold='2000', autovacuum_vacuum_cost_delay='0', vacuum_truncate='false');

ALTER TABLE public.stats_changes ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.stats_changes_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

ALTER TABLE ONLY public.migrations ALTER COLUMN id SET DEFAULT nextval('public.migrations_id_seq'::regclass);

ALTER TABLE ONLY public.migrations
    ADD CONSTRAINT "PK_8c82d7f526340ab734260ea46be" PRIMARY KEY (id);

ALTER TABLE ONLY public.accounts
    ADD CONSTRAINT accounts_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.api_keys
    ADD CONSTRAINT api_keys_key_sha256_key UNIQUE (key_sha256);

ALTER TABLE ONLY public.api_keys
    ADD CONSTRAINT api_keys_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.attempt_recount
    ADD CONSTRAINT attempt_recount_pkey PRIMARY KEY (only_row);

ALTER TABLE ONLY public.audit_checkpoint
    ADD CONSTRAINT audit_checkpoint_pkey PRIMARY KEY (only_row);

ALTER TABLE ONLY public.audit_tiles
    ADD CONSTRAINT audit_tiles_pkey PRIMARY KEY (level, index);

ALTER TABLE ONLY public.batches
    ADD CONSTRAINT batches_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.bodies
    ADD CONSTRAINT bodies_pkey PRIMARY KEY (message_id) WITH (fillfactor='100');

ALTER TABLE ONLY public.claims
    ADD CONSTRAINT claims_pkey PRIMARY KEY (token);

ALTER TABLE ONLY public.cursors
    ADD CONSTRAINT cursors_pkey PRIMARY KEY (name);

ALTER TABLE ONLY public.delivery_stats
    ADD CONSTRAINT delivery_stats_pkey PRIMARY KEY (account_id, grain, bucket, endpoint_id);

ALTER TABLE ONLY public.destination_health
    ADD CONSTRAINT destination_health_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.encryption_check
    ADD CONSTRAINT encryption_check_pkey PRIMARY KEY (only_row);

ALTER TABLE ONLY public.endpoint_urls
    ADD CONSTRAINT endpoint_urls_endpoint_id_url_sha256_key UNIQUE (endpoint_id, url_sha256);

ALTER TABLE ONLY public.endpoint_urls
    ADD CONSTRAINT endpoint_urls_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.endpoints
    ADD CONSTRAINT endpoints_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.erasures
    ADD CONSTRAINT erasures_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.event_counter
    ADD CONSTRAINT event_counter_pkey PRIMARY KEY (only_row);

ALTER TABLE ONLY public.events
    ADD CONSTRAINT events_pkey PRIMARY KEY ("position") WITH (fillfactor='100');

ALTER TABLE ONLY public.events
    ADD CONSTRAINT events_stream_version UNIQUE (stream, version);

ALTER TABLE ONLY public.finished_deliveries
    ADD CONSTRAINT finished_deliveries_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.health_incomplete
    ADD CONSTRAINT health_incomplete_pkey PRIMARY KEY (only_row);

ALTER TABLE ONLY public.idempotency_keys
    ADD CONSTRAINT idempotency_keys_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.kafka_positions
    ADD CONSTRAINT kafka_positions_pkey PRIMARY KEY (group_id, topic, partition);

ALTER TABLE ONLY public.messages
    ADD CONSTRAINT messages_dedup_key_key UNIQUE (dedup_key);

ALTER TABLE ONLY public.messages
    ADD CONSTRAINT messages_pkey PRIMARY KEY (id) WITH (fillfactor='100');

ALTER TABLE ONLY public.open_deliveries
    ADD CONSTRAINT open_deliveries_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.rate_limits
    ADD CONSTRAINT rate_limits_pkey PRIMARY KEY (endpoint_id);

ALTER TABLE ONLY public.rejected_messages
    ADD CONSTRAINT rejected_messages_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.rejected_messages
    ADD CONSTRAINT rejected_messages_record_key_key UNIQUE (record_key);

ALTER TABLE ONLY public.responses
    ADD CONSTRAINT responses_pkey PRIMARY KEY (delivery_id, number);

ALTER TABLE ONLY public.stats_changes
    ADD CONSTRAINT stats_changes_pkey PRIMARY KEY (id);

CREATE INDEX accounts_by_age ON public.accounts USING btree (created_at, id);

CREATE INDEX accounts_by_name ON public.accounts USING btree (lower(name) text_pattern_ops) WHERE (name IS NOT NULL);

CREATE INDEX api_keys_by_account ON public.api_keys USING btree (account_id, id);

CREATE INDEX api_keys_links_by_creator ON public.api_keys USING btree (created_by) WHERE (expires_at IS NOT NULL);

CREATE INDEX api_keys_links_by_expiry ON public.api_keys USING btree (expires_at) WHERE (expires_at IS NOT NULL);

CREATE INDEX claims_by_expiry ON public.claims USING btree (expires_at);

CREATE INDEX delivery_stats_by_time ON public.delivery_stats USING btree (bucket);

CREATE INDEX destination_health_awaiting_success ON public.destination_health USING btree (id) WHERE ((NOT disabled) AND ((failing_since IS NOT NULL) OR alerted OR (outage_since IS NOT NULL)));

CREATE INDEX destination_health_by_account ON public.destination_health USING btree (account_id) WHERE (account_id IS NOT NULL);

CREATE INDEX destination_health_by_expiry ON public.destination_health USING btree (expires_at) WHERE (expires_at IS NOT NULL);

CREATE INDEX destination_health_failing_endpoints ON public.destination_health USING btree (failing_since) WHERE ((failing_since IS NOT NULL) AND (account_id IS NULL));

CREATE INDEX endpoints_by_account ON public.endpoints USING btree (account_id, id) WHERE (deleted_at IS NULL);

CREATE INDEX endpoints_draining ON public.endpoints USING btree (draining_since) WHERE (draining_since IS NOT NULL);

CREATE INDEX endpoints_ever_of_account ON public.endpoints USING btree (account_id);

CREATE INDEX erasures_by_message ON public.erasures USING gin (message_ids) WITH (fastupdate=off);

CREATE INDEX events_by_account ON public.events USING btree (account_id, (("position" >> 12)));

CREATE INDEX events_by_time ON public.events USING btree ((("position" / 4096)), occurred_at);

CREATE INDEX events_by_type ON public.events USING btree (type, (("position" >> 12)));

CREATE INDEX finished_deliveries_added_later ON public.finished_deliveries USING btree (added_to) WHERE (added_to IS NOT NULL);

CREATE INDEX finished_deliveries_by_batch ON public.finished_deliveries USING btree (account_id, batch_id, id) WHERE (batch_id IS NOT NULL);

CREATE INDEX finished_deliveries_listed ON public.finished_deliveries USING btree (public.list_key(account_id, status, event, endpoint_id), public.id_order(id));

CREATE INDEX idempotency_keys_by_account ON public.idempotency_keys USING btree (account_id, created_at);

CREATE INDEX idempotency_keys_by_expiry ON public.idempotency_keys USING btree (expires_at);

CREATE INDEX messages_by_batch ON public.messages USING btree (batch_id, id) WHERE (batch_id IS NOT NULL);

CREATE INDEX messages_by_job ON public.messages USING btree (hashtext(job_id), hashtext(COALESCE(batch_id, ''::text))) WHERE (job_id IS NOT NULL);

CREATE INDEX messages_listed ON public.messages USING btree (public.list_key(account_id, status, event, '00000000-0000-0000-0000-000000000000'::uuid), public.id_order(id));

CREATE INDEX open_deliveries_added_later ON public.open_deliveries USING btree (added_to) WHERE (added_to IS NOT NULL);

CREATE INDEX open_deliveries_by_batch ON public.open_deliveries USING btree (account_id, batch_id, id) WHERE (batch_id IS NOT NULL);

CREATE INDEX open_deliveries_by_lane ON public.open_deliveries USING btree (account_id, lane, due_at) WHERE (state = 'ready'::text);

CREATE INDEX open_deliveries_listed ON public.open_deliveries USING btree (public.list_key(account_id, status, event, endpoint_id), public.id_order(id));

CREATE INDEX open_deliveries_ready ON public.open_deliveries USING btree (due_at) WHERE (state ~~ 'ready'::text);

CREATE INDEX open_deliveries_retries_by_lane ON public.open_deliveries USING btree (account_id, lane, due_at) WHERE ((state = 'waiting'::text) IS TRUE);

CREATE INDEX open_deliveries_waiting ON public.open_deliveries USING btree (due_at) WHERE (state = 'waiting'::text);

CREATE INDEX rejected_messages_by_account ON public.rejected_messages USING btree (account_id, id);

CREATE INDEX rejected_messages_by_batch ON public.rejected_messages USING btree (batch_id, id) WHERE (batch_id IS NOT NULL);

CREATE INDEX rejected_messages_by_job ON public.rejected_messages USING btree (job_id, id);

CREATE INDEX rejected_messages_with_raw ON public.rejected_messages USING btree (id) WHERE (raw IS NOT NULL);

CREATE TRIGGER endpoint_changed AFTER UPDATE ON public.endpoints FOR EACH ROW WHEN (((old.version <> new.version) AND (old.deleted_at IS NULL))) EXECUTE FUNCTION public.raise_routing_version();

CREATE TRIGGER endpoint_created AFTER INSERT ON public.endpoints FOR EACH ROW EXECUTE FUNCTION public.raise_routing_version();

CREATE TRIGGER events_are_append_only BEFORE DELETE OR UPDATE OR TRUNCATE ON public.events FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_change_to_events();

ALTER TABLE ONLY public.api_keys
    ADD CONSTRAINT api_keys_account_id_fkey FOREIGN KEY (account_id) REFERENCES public.accounts(id);

ALTER TABLE ONLY public.endpoints
    ADD CONSTRAINT endpoints_account_id_fkey FOREIGN KEY (account_id) REFERENCES public.accounts(id);
