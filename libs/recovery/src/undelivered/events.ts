export interface UndeliveredDismissedFact {
  /** Messages that failed at one destination, or were missed there, are no longer owed to it. */
  type: 'UndeliveredDismissed';
  data: {
    /** The endpoint. Left out for messages' own URLs. */
    endpoint_id?: string;
    /** The origin of those URLs. Left out for an endpoint. */
    origin?: string;
    /** Up to 500. A larger dismissal is several events. */
    message_ids: string[];
  };
}
