import type { RuleName } from './check.js';

/** A bug planted in the running service, as a row trigger in its database. */
export interface Sabotage {
  bug: string;
  on: string;
  /** SQL: the rows that it may strike. */
  when?: string;
  /** SQL for the id of a stream. With it, the bug strikes once, and at a stream that no other bug has struck. */
  victim?: string;
  does: string;
  breaks: RuleName;
  /** Part of what the checker must say. `VICTIM` stands for the victim's id. */
  says: string;
}

const ROW = `'dlv_' || replace(NEW.id::text, '-', '')`;
const ON_EVENTS = { on: 'BEFORE INSERT ON events', victim: 'NEW.stream' };
const change = (fields: object): string => `NEW.data = NEW.data::jsonb || '${JSON.stringify(fields)}'`;

export const SABOTAGES: Sabotage[] = [
  {
    bug: 'forgets to queue a retry',
    on: 'BEFORE INSERT ON open_deliveries',
    when: `NEW.status = 'retrying'`,
    victim: ROW,
    does: 'RETURN NULL',
    breaks: 'none is lost',
    says: 'VICTIM never ended',
  },
  {
    bug: 'acknowledges a message and records no delivery of it',
    on: 'BEFORE INSERT ON events',
    when: `NEW.type = 'DeliveryRequested' AND NEW.data LIKE '%"job_0"%'`,
    does: change({ job_id: 'another' }),
    breaks: 'none is lost',
    says: 'job_0 has no delivery to',
  },
  {
    bug: 'does not list a delivery that succeeded',
    on: 'BEFORE INSERT ON finished_deliveries',
    when: `NEW.status = 'succeeded'`,
    victim: ROW,
    does: 'RETURN NULL',
    breaks: 'none is lost',
    says: 'VICTIM succeeded, but the API shows undefined',
  },
  {
    bug: 'does not recognise a message that it has seen',
    on: 'AFTER INSERT ON messages',
    // Seed 1 publishes these twice. Striking every message would crowd another bug out of the findings of `audit verify`.
    when: `NEW.job_id IN ('job_7', 'job_47', 'job_57')`,
    does: 'UPDATE messages SET dedup_key = gen_random_uuid() WHERE id = NEW.id',
    breaks: 'one delivery for each message and destination',
    says: 'is a second delivery',
  },
  {
    bug: 'changes a payload',
    on: 'BEFORE INSERT ON bodies',
    does: `NEW.body = NEW.body || ' '::bytea`,
    breaks: 'what arrives is what was published, signed, at its own URL',
    says: 'arrived as',
  },
  {
    bug: 'sends without taking the lease',
    on: 'BEFORE UPDATE ON open_deliveries',
    when: `NEW.lease_token IS NOT NULL AND NEW.status = 'pending'`,
    victim: ROW,
    does: 'NEW.lease_token = NULL',
    breaks: 'every POST is an attempt on record',
    says: '2 POSTs are on record as attempt 1 of VICTIM',
  },
  {
    bug: 'records an attempt under another number',
    ...ON_EVENTS,
    when: `NEW.type = 'AttemptSucceeded'`,
    does: change({ number: 77 }),
    breaks: 'every POST is an attempt on record',
    says: 'of VICTIM arrived, and is not on record',
  },
  {
    bug: 'leaves a delivery due after its success',
    on: 'BEFORE INSERT ON finished_deliveries',
    when: `NEW.status = 'succeeded' AND NEW.endpoint_id <> '00000000-0000-0000-0000-000000000000'`,
    victim: ROW,
    does: `INSERT INTO open_deliveries
             (id, message_id, endpoint_id, lane, due_at, manual, state, account_id, status, event, origin)
           SELECT NEW.id, right(data::json ->> 'message_id', 32)::uuid, NEW.endpoint_id, NEW.endpoint_id, now(), false,
             'waiting', NEW.account_id, NEW.status, NEW.event, data::json ->> 'origin'
           FROM events WHERE stream = ${ROW} AND version = 1;
           RETURN NULL`,
    breaks: 'every repeat follows a failed or abandoned attempt',
    says: 'VICTIM was attempted again after it had succeeded',
  },
  {
    bug: 'records a success as a failure',
    ...ON_EVENTS,
    when: `NEW.type = 'AttemptSucceeded' AND NEW.occurred_at < (NEW.data::json ->> 'started_at')::timestamptz + '1 s'`,
    does: `NEW.type = 'AttemptFailed'; ${change({ error: 'timeout', error_message: '', next_attempt_at: null })}`,
    breaks: 'no success is turned into a failure',
    says: 'of VICTIM got 200, but',
  },
  {
    bug: 'records a failure as a success',
    ...ON_EVENTS,
    when: `NEW.type = 'AttemptFailed'`,
    does: `NEW.type = 'AttemptSucceeded'`,
    breaks: 'every success was answered with 200',
    says: 'VICTIM never got a 200',
  },
  {
    bug: 'gives up early',
    ...ON_EVENTS,
    when: `NEW.type = 'AttemptSucceeded' AND NEW.version = 2`,
    does: `NEW.type = 'DeliveryFailed'; NEW.data = '{"reason":"retries_exhausted"}'`,
    breaks: 'a delivery fails only when its retries are used up',
    says: 'VICTIM failed after 0 failed attempts',
  },
  {
    bug: 'uses up no retry for a 500',
    ...ON_EVENTS,
    when: `NEW.type = 'AttemptFailed' AND NEW.data::json ->> 'status_code' = '500'`,
    does: change({ free: true }),
    breaks: 'only a reset is free, and never twice in a row',
    says: 'of VICTIM is free, but',
  },
  {
    bug: 'skips a position',
    on: 'BEFORE UPDATE ON event_counter',
    victim: `'the counter'`,
    does: 'NEW.position = NEW.position + 1',
    breaks: 'positions and versions have no gaps',
    says: 'follows',
  },
  {
    bug: 'lets a row drift from the events',
    on: 'BEFORE INSERT ON finished_deliveries',
    victim: ROW,
    does: 'NEW.last_duration_ms = 299299',
    breaks: 'audit verify passes',
    says: '299299',
  },
  {
    bug: 'fails a request with an error of its own',
    on: 'BEFORE INSERT ON events',
    when: `NEW.type = 'DeliveryRequested' AND NEW.actor <> 'kafka'`,
    // The error would undo a row in `victims`, but not a step of a sequence.
    does: `IF nextval('errors') <= 2 THEN RAISE 'a bug'; END IF`,
    breaks: 'no server exits, hangs or answers 500',
    says: 'answered 500',
  },
  {
    bug: 'records gaps as shorter than they are',
    on: 'BEFORE INSERT ON events',
    when: `NEW.type = 'IntakeGapDetected'`,
    does: change({ to_offset: '0' }),
    breaks: 'what Kafka dropped unread lies in a gap on record',
    says: 'is in no gap',
  },
  {
    bug: 'puts new deliveries at the front of an ordered line',
    on: 'BEFORE UPDATE ON open_deliveries',
    when: 'OLD.place IS NULL AND NEW.place IS NOT NULL',
    does: 'NEW.place = -NEW.place',
    breaks: 'an ordered endpoint gets one at a time, in the order of publishing',
    says: 'arrived before an earlier delivery',
  },
];

/** SQL that plants them all. The table `victims` then says which stream each has struck. */
export function plant(sabotages: Sabotage[]): string {
  const triggers = sabotages.map(({ on, when = 'true', victim, does }, n) => {
    const claim = `INSERT INTO victims VALUES (${n}, ${victim}) ON CONFLICT DO NOTHING; IF NOT FOUND THEN RETURN NEW; END IF;`;
    return `
      CREATE FUNCTION bug_${n}() RETURNS trigger LANGUAGE plpgsql AS $$
        BEGIN ${victim ? claim : ''} ${does}; RETURN NEW; END $$;
      CREATE TRIGGER bug_${n} ${on} FOR EACH ROW WHEN (${when}) EXECUTE FUNCTION bug_${n}();`;
  });
  return `CREATE TABLE victims (bug int PRIMARY KEY, id text UNIQUE); CREATE SEQUENCE errors; ${triggers.join('')}`;
}
