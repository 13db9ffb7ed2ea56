export interface PayloadsErased {
  /**
   * `requested`: a call asked for it. `retention`: the messages were older than `PAYLOAD_RETENTION`, or the account's
   * own. `account_closed`: their account was closed.
   */
  reason: 'requested' | 'retention' | 'account_closed';
  /** The messages, all of this event's account. Rejected ones are among them, by their `rej_` ids. */
  message_ids: string[];
}

export interface ErasureFact {
  /** The bodies, responses and own URLs of some messages were erased. Their digests stay in history. */
  type: 'PayloadsErased';
  data: PayloadsErased;
}
