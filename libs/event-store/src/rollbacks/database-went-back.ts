/**
 * A notice on the EventBus: the database no longer holds history that this process has seen, as after a failover to
 * a standby that was behind. Versions, positions and ids may be handed out again with another meaning, so whoever
 * caches or leases anything forgets it, within the handler and without waiting.
 */
export class DatabaseWentBack {}
