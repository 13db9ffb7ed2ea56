// Generated from docs/openapi.json by `npm run openapi`. Do not edit.

export interface paths {
  '/health/live': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** Whether the process is running */
    get: operations['getLiveness'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/health/ready': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** Whether the process can do the work of its roles */
    get: operations['getReadiness'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/metrics': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * This process's metrics
     * @description No label names an account, a URL or a job. `METRICS_PORT` serves them without a key.
     *
     *     Roles: `admin`, `auditor`.
     */
    get: operations['getMetrics'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/accounts': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * List accounts
     * @description Roles: `admin`, `auditor`, `support`.
     */
    get: operations['listAccounts'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/accounts/{account_id}': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * Read an account
     * @description Roles: `admin`, `provisioner`, `auditor`, `support`, `account`.
     */
    get: operations['getAccount'];
    /**
     * Create or update an account
     * @description Roles: `admin`, `provisioner`, `account`.
     */
    put: operations['putAccount'];
    post?: never;
    /**
     * Close an account
     * @description For good: what is due is cancelled, its open batches and rejected records are ended, its keys stop working, and its payloads, URLs, headers, secrets and names are erased, but see its `names_in_history`. Erasure goes on in the background until the account's `erased_at` is set. It is safe to repeat.
     *
     *     Roles: `admin`.
     */
    delete: operations['closeAccount'];
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/accounts/{account_id}/batches/{id}': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * Read a batch's tally
     * @description Roles: `admin`, `auditor`, `support`, `account`.
     */
    get: operations['getBatch'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/accounts/{account_id}/batches/{id}/complete': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /**
     * Send `batch.completed` with the counts so far
     * @description With items missing, its `data.status` is `incomplete`. A batch gets only one: if it has it already, the outcome is `duplicate`, with the ids of that one.
     *
     *     Roles: `admin`.
     */
    post: operations['completeBatch'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/accounts/{account_id}/dashboard-links': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /**
     * Make a short-lived link to the dashboard
     * @description Roles: `admin`, `provisioner`, `account`.
     */
    post: operations['createDashboardLink'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/accounts/{account_id}/deliveries': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * List deliveries
     * @description Roles: `admin`, `auditor`, `support`, `account`.
     */
    get: operations['listDeliveries'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/accounts/{account_id}/deliveries/retry': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /**
     * Retry every delivery that matches
     * @description One extra attempt for each message and destination. Passed over, and not counted, are test sends, what cannot be retried, what is in flight, and what has arrived or was withdrawn, unless `status` names that.
     *
     *     Roles: `admin`, `support`, `account`.
     */
    post: operations['retryDeliveries'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/accounts/{account_id}/deliveries/{id}': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * Read a delivery, with its payload and attempts
     * @description Roles: `admin`, `auditor`, `support`, `account`.
     */
    get: operations['getDelivery'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/accounts/{account_id}/deliveries/{id}/cancel': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /**
     * Cancel a delivery
     * @description Stops future attempts, a manual retry too. One that is in flight is still recorded.
     *
     *     Roles: `admin`, `support`, `account`.
     */
    post: operations['cancelDelivery'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/accounts/{account_id}/deliveries/{id}/receipt': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * Get a delivery's receipt
     * @description Proof of what was sent, where and when, that anyone can check offline. It works for an archived delivery too. It waits a few seconds for a checkpoint that covers the latest event. An `account` key needs `CUSTOMER_RECEIPTS=true`.
     *
     *     Roles: `admin`, `auditor`, `support`, `account`.
     */
    get: operations['getReceipt'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/accounts/{account_id}/deliveries/{id}/retry': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /**
     * Retry a delivery
     * @description One extra attempt, in any status, unless an attempt that is in flight succeeds. It uses up no automatic retry, and moves the next only if it is answered with `Retry-After`.
     *
     *     Roles: `admin`, `support`, `account`.
     */
    post: operations['retryDelivery'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/accounts/{account_id}/endpoints': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * List endpoints
     * @description Roles: `admin`, `auditor`, `support`, `account`.
     */
    get: operations['listEndpoints'];
    put?: never;
    /**
     * Add an endpoint
     * @description Roles: `admin`, `account`.
     */
    post: operations['createEndpoint'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/accounts/{account_id}/endpoints/preview': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /**
     * Try a filter, a type or a template
     * @description On the account's last 20 messages, of `event_types` if that is given. Nothing is saved or sent.
     *
     *     Roles: `admin`, `account`.
     */
    post: operations['previewEndpoint'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/accounts/{account_id}/endpoints/{id}': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * Read an endpoint
     * @description Roles: `admin`, `auditor`, `support`, `account`.
     */
    get: operations['getEndpoint'];
    put?: never;
    post?: never;
    /**
     * Delete an endpoint
     * @description What is still due to it is cancelled.
     *
     *     Roles: `admin`, `account`.
     */
    delete: operations['deleteEndpoint'];
    options?: never;
    head?: never;
    /**
     * Change an endpoint
     * @description Fields that are left out stay as they are.
     *
     *     Roles: `admin`, `account`.
     */
    patch: operations['updateEndpoint'];
    trace?: never;
  };
  '/v1/accounts/{account_id}/endpoints/{id}/pause': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /**
     * Pause an endpoint
     * @description Messages are still routed, and their deliveries wait: nothing is sent but tests, and no retry is used up. Pausing again replaces `until`.
     *
     *     Roles: `admin`, `support`, `account`.
     */
    post: operations['pauseEndpoint'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/accounts/{account_id}/endpoints/{id}/recover': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /**
     * Recover an endpoint
     * @description As `POST …/undelivered/recover` for this endpoint. With `since`, also the messages from then on that it would get today and was never sent.
     *
     *     Roles: `admin`, `support`, `account`.
     */
    post: operations['recoverEndpoint'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/accounts/{account_id}/endpoints/{id}/replay': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /**
     * Send an endpoint the messages of a period
     * @description A new delivery for each message of the period that the endpoint would get today, and that is owed to it or was never sent to it.
     *
     *     Roles: `admin`, `support`, `account`.
     */
    post: operations['replayEndpoint'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/accounts/{account_id}/endpoints/{id}/resume': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /**
     * Resume an endpoint
     * @description What waited is sent, within any rate limit. If it is not paused, nothing changes. The account's own pause stays.
     *
     *     Roles: `admin`, `support`, `account`.
     */
    post: operations['resumeEndpoint'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/accounts/{account_id}/endpoints/{id}/secret': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * Read an endpoint's own secret
     * @description It is 404 if the endpoint has none. The read is an event, at most one an hour for each key.
     *
     *     Roles: `admin`, `account`.
     */
    get: operations['getEndpointSecret'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/accounts/{account_id}/endpoints/{id}/secret/previous': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    post?: never;
    /**
     * End the overlap of an endpoint's rotation
     * @description The previous secret stops signing, and the new one stays. With no overlap in force, nothing changes.
     *
     *     Roles: `admin`, `account`.
     */
    delete: operations['endEndpointOverlap'];
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/accounts/{account_id}/endpoints/{id}/secret/rotate': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /**
     * Rotate an endpoint's own secret
     * @description An endpoint that has none gets one, and the account's secret is the previous one of the overlap.
     *
     *     Roles: `admin`, `account`.
     */
    post: operations['rotateEndpointSecret'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/accounts/{account_id}/endpoints/{id}/test': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /**
     * Send an endpoint a signed sample
     * @description A real delivery, with `data.test: true` and no automatic retries. It goes out during a pause too.
     *
     *     Roles: `admin`, `support`, `account`.
     */
    post: operations['testEndpoint'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/accounts/{account_id}/failing-destinations': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * List failing destinations
     * @description The endpoints, and the origins of per-request URLs, whose last attempt failed; the most waiting first. It is a few seconds behind the attempts. An origin leaves the list a day after its last attempt. There is one page, of at most 1000: the endpoints, and the origins that failed last.
     *
     *     Roles: `admin`, `auditor`, `support`, `account`.
     */
    get: operations['listFailingDestinations'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/accounts/{account_id}/feed': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * Read the feed of an account's messages
     * @description Every message, accepted or skipped, once, in the order in which they were recorded. A page ends early once it holds 4 MiB.
     *
     *     Roles: `admin`, `auditor`, `support`, `account`.
     */
    get: operations['readFeed'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/accounts/{account_id}/messages': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * List messages
     * @description Roles: `admin`, `auditor`, `support`, `account`.
     */
    get: operations['listMessages'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/accounts/{account_id}/messages/{id}': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * Read a message, with its payload
     * @description Roles: `admin`, `auditor`, `support`, `account`.
     */
    get: operations['getMessage'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/accounts/{account_id}/messages/{id}/destinations': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * Read where a message stands at each destination
     * @description Roles: `admin`, `auditor`, `support`, `account`.
     */
    get: operations['listMessageDestinations'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/accounts/{account_id}/messages/{id}/resend': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /**
     * Send a message to a chosen endpoint
     * @description Roles: `admin`, `support`, `account`.
     */
    post: operations['resendMessage'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/accounts/{account_id}/pause': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /**
     * Pause an account
     * @description Messages are still routed, and their deliveries wait: nothing is sent but tests, and no retry is used up. Pausing again replaces `until`.
     *
     *     Roles: `admin`, `support`, `account`.
     */
    post: operations['pauseAccount'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/accounts/{account_id}/payloads': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    post?: never;
    /**
     * Erase payloads
     * @description Erases, for good, the bodies, responses and own URLs of messages with nothing still due, skipped and rejected ones too. The headers `X-PdfRelay-Erased` and `X-PdfRelay-Kept` count the messages erased and those spared.
     *
     *     Roles: `admin`.
     */
    delete: operations['erasePayloads'];
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/accounts/{account_id}/public-key': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * Read the public key
     * @description It is 404 while `public_key_signatures` is off.
     *
     *     Roles: `admin`, `auditor`, `support`, `account`.
     */
    get: operations['getPublicKey'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/accounts/{account_id}/resume': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /**
     * Resume an account
     * @description What waited is sent, within any rate limit. If it is not paused, nothing changes. An endpoint's own pause stays.
     *
     *     Roles: `admin`, `support`, `account`.
     */
    post: operations['resumeAccount'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/accounts/{account_id}/secret': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * Read the signing secret
     * @description The read is an event, at most one an hour for each key.
     *
     *     Roles: `admin`, `account`.
     */
    get: operations['getSecret'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/accounts/{account_id}/secret/previous': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    post?: never;
    /**
     * End the overlap of a rotation
     * @description The previous secret stops signing, and the new one stays. With no overlap in force, nothing changes.
     *
     *     Roles: `admin`, `account`.
     */
    delete: operations['endOverlap'];
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/accounts/{account_id}/secret/rotate': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /**
     * Rotate the signing secret
     * @description During the overlap `webhook-signature` carries a signature for each secret, and `X-PdfRelay-Signature` stays on the old one. An account that has a key pair gets a new one, with the same overlap.
     *
     *     Roles: `admin`, `account`.
     */
    post: operations['rotateSecret'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/accounts/{account_id}/stats': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * Count deliveries and attempts
     * @description Without a period, the last 24 hours.
     *
     *     Roles: `admin`, `auditor`, `support`, `account`.
     */
    get: operations['getStats'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/accounts/{account_id}/stats/skipped': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * Count skipped messages
     * @description Without a period, the last 24 hours.
     *
     *     Roles: `admin`, `auditor`, `support`, `account`.
     */
    get: operations['countSkipped'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/accounts/{account_id}/undelivered': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * Count what has not arrived
     * @description For each destination, what waits for a retry and what is owed, however old. Test sends do not count.
     *
     *     Roles: `admin`, `auditor`, `support`, `account`.
     */
    get: operations['listUndelivered'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/accounts/{account_id}/undelivered/dismiss': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /**
     * Dismiss what is owed
     * @description It leaves the list, and can then be sent only one by one. What waits for a retry stays.
     *
     *     Roles: `admin`, `support`, `account`.
     */
    post: operations['dismissUndelivered'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/accounts/{account_id}/undelivered/recover': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /**
     * Recover what has not arrived
     * @description Sends, once each, what waits for a retry and what is owed: at one destination, or at all.
     *
     *     Roles: `admin`, `support`, `account`.
     */
    post: operations['recover'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/api-keys': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * List keys, expired ones too, and live dashboard links and sessions
     * @description Roles: `admin`.
     */
    get: operations['listApiKeys'];
    put?: never;
    /**
     * Make a key
     * @description Roles: `admin`.
     */
    post: operations['createApiKey'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/api-keys/{id}': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    post?: never;
    /**
     * Revoke a key
     * @description It stops working in every process within 5 seconds, and so do the dashboard links that it made.
     *
     *     Roles: `admin`.
     */
    delete: operations['revokeApiKey'];
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/archive': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * Read how far back lists go
     * @description Roles: `admin`, `producer`, `auditor`, `support`, `account`.
     */
    get: operations['getArchive'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/audit/actors': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * Name the keys that acted in history
     * @description Revoked and expired keys too. A name of which history has only the digest is given until it is erased.
     *
     *     Roles: `admin`, `auditor`, `support`.
     */
    get: operations['listActors'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/audit/actors/{id}/name': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    post?: never;
    /**
     * Erase the name of a person who signed in with the company's account
     * @description Give any one of their sessions. All of them end, and lose the name for good. Their events stay.
     *
     *     Roles: `admin`.
     */
    delete: operations['eraseStaffName'];
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/audit/checkpoint': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * Read the latest checkpoint
     * @description With `witnessed`, its note also has the cosignatures, and the answer is 404 until there is one.
     *
     *     Roles: `admin`, `auditor`, `support`.
     */
    get: operations['getCheckpoint'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/audit/deliveries/{id}': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * Replay a delivery's history
     * @description Folds the delivery from its events alone, and sends nothing. 404 for a time before it began.
     *
     *     Roles: `admin`, `auditor`, `support`.
     */
    get: operations['getDeliveryHistory'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/audit/events': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * List events
     * @description Oldest first. `next_cursor` is a position.
     *
     *     Roles: `admin`, `auditor`, `support`.
     */
    get: operations['listEvents'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/audit/export': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * Read a page of an export
     * @description `audit export` joins these pages, and closes them with the checkpoint whose `size` it asked for.
     *
     *     Roles: `admin`, `auditor`, `support`.
     */
    get: operations['exportEvents'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/audit/proofs/consistency': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * Prove that history only grew
     * @description Roles: `admin`, `auditor`, `support`.
     */
    get: operations['getConsistencyProof'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/audit/proofs/inclusion': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * Prove that an event is in history
     * @description Roles: `admin`, `auditor`, `support`.
     */
    get: operations['getInclusionProof'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/audit/statement': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * Get the statement for an account's export
     * @description The signed number and digest of the account's events. Follow `next_cursor` until there is a `line`.
     *
     *     Roles: `admin`, `auditor`, `support`.
     */
    get: operations['getStatement'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/batches': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * List the open batches of all accounts
     * @description Those with no `batch.completed` yet, oldest first. With `until`, the ones that may be stuck.
     *
     *     Roles: `admin`, `auditor`, `support`.
     */
    get: operations['listBatches'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/deliveries/retry': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /**
     * Retry every delivery that matches, in all accounts
     * @description For the time after an outage of the service's own. It passes over the same as an account's bulk retry.
     *
     *     Roles: `admin`.
     */
    post: operations['retryAllDeliveries'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/event-types': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * List the event types
     * @description Roles: `admin`, `provisioner`, `producer`, `auditor`, `support`, `account`.
     */
    get: operations['listEventTypes'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/event-types/{name}': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * Read an event type
     * @description Roles: `admin`, `provisioner`, `producer`, `auditor`, `support`, `account`.
     */
    get: operations['getEventType'];
    /**
     * Make or change an event type
     * @description Replaces the whole definition, at once in every process. A name is lower-case words joined by dots. Left out, the `schema` and `example` of a built-in type are those that it began with.
     *
     *     Roles: `admin`.
     */
    put: operations['putEventType'];
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/failing-destinations': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * List all accounts' failing destinations
     * @description The endpoints, and the origins of per-request URLs, whose last attempt failed; the most waiting first. It is a few seconds behind the attempts. One whose backlog changes between two pages may be on both or neither.
     *
     *     Roles: `admin`, `auditor`, `support`.
     */
    get: operations['listAllFailingDestinations'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/me': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * Describe the calling key
     * @description Roles: `admin`, `provisioner`, `auditor`, `support`, `account`.
     */
    get: operations['getMe'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/me/session': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    post?: never;
    /**
     * End the calling key, if it comes from a sign-in with the company's account
     * @description As if it were revoked.
     *
     *     Roles: `admin`, `auditor`, `support`.
     */
    delete: operations['endSession'];
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/messages': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * Find messages by an id, in any account
     * @description Needs `q`, `job_id` or `batch_id`.
     *
     *     Roles: `admin`, `auditor`, `support`.
     */
    get: operations['findMessages'];
    put?: never;
    /**
     * Publish one message, or an array of them
     * @description Answers after the commit, and is safe to repeat. An invalid message in an array holds up no other. A message may also be a `CloudEvent`: structured, in a batch, or binary with `ce-` headers.
     *
     *     Roles: `admin`, `producer`.
     */
    post: operations['publish'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/overview': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * See the whole installation
     * @description Traffic, backlog, Kafka, failing destinations, and what waits for an operator, over all accounts.
     *
     *     Roles: `admin`, `auditor`, `support`.
     */
    get: operations['getOverview'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/receipts': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * Read which receipts there are
     * @description Roles: `admin`, `auditor`, `support`, `account`.
     */
    get: operations['getReceiptOptions'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/rejected-messages': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * List the Kafka records that were set aside as invalid
     * @description Roles: `admin`, `auditor`, `support`.
     */
    get: operations['listRejectedMessages'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/rejected-messages/dismiss': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /**
     * Close the open rejected records that match
     * @description With no filter, all that are open. A dismissed record cannot be redriven.
     *
     *     Roles: `admin`.
     */
    post: operations['dismissRejectedMessages'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/rejected-messages/redrive': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /**
     * Take the open rejected records that match in again
     * @description As they are, oldest first. With no filter, all that are open. Interrupted, it can be run again.
     *
     *     Roles: `admin`.
     */
    post: operations['redriveRejectedMessages'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/rejected-messages/{id}': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * Read a rejected record
     * @description Roles: `admin`, `auditor`, `support`.
     */
    get: operations['getRejectedMessage'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/rejected-messages/{id}/dismiss': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /**
     * Close a rejected record without taking it in
     * @description Roles: `admin`.
     */
    post: operations['dismissRejectedMessage'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/rejected-messages/{id}/redrive': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /**
     * Take a rejected record in again, as it is or corrected
     * @description Answers after the commit. Check `status`: a record that is rejected again stays open.
     *
     *     Roles: `admin`.
     */
    post: operations['redriveRejectedMessage'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
}
export interface webhooks {
  'job.completed': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /** A conversion finished, and its file is ready. */
    post: operations['onJobCompleted'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  'job.failed': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /** A conversion could not be done. */
    post: operations['onJobFailed'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  'batch.completed': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /** Every item of a batch has finished. */
    post: operations['onBatchCompleted'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  'batch.item.completed': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /** One for each item of a batch, which can be a great many. */
    post: operations['onBatchItemCompleted'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  'destination.failing': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /** Another endpoint of the account, or a server that its jobs name, has been failing for a while. */
    post: operations['onDestinationFailing'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  'destination.recovered': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /** A destination that was failing has taken a delivery. */
    post: operations['onDestinationRecovered'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
}
export interface components {
  schemas: {
    /** @description What a conversion service publishes: the value of a Kafka record, or the body of `POST /v1/messages`. On a Kafka topic whose name ends in a type, `event` may be left out, and with `KAFKA_ACCOUNT_FROM` so may `account_id`. It may come as a `CloudEvent`, in Kafka Connect's envelope or in Schema Registry framing. A message may have 256 KiB, its outgoing body 100 KiB, and any of its fields 32 levels of nesting. */
    NewMessage:
      | components['schemas']['JobCompletedMessage']
      | components['schemas']['JobFailedMessage']
      | components['schemas']['BatchCompletedMessage']
      | components['schemas']['BatchItemCompletedMessage'];
    /** @description The fields that messages of every type share. Letter case and separators in their names do not matter, except for `id`. Unknown ones are ignored. */
    MessageEnvelope: {
      /** @description An account that is new is created. `.` and `..` cannot be new ids. */
      account_id: string;
      /** @description An idempotency key. Without one, `batch_id` and `job_id` tell repeats apart, and a message needs one of the three. */
      id?: string | null;
      /** @description When it happened: ISO 8601 with a zone, from the year 2000. Left out, the time of the record or request. */
      timestamp?: string | null;
      /** @description Send this message here instead of to the account's endpoints. */
      webhook_url?: string | null;
      /** @description Opts this request in to, or out of, `batch.item.completed`. */
      item_events?: boolean | null;
      /** @description On a batch's items: send `batch.completed` once this many have arrived. */
      batch_size?: number | null;
    };
    /** @description What `data` must not be: a value with a number anywhere in it that could reach the customer rounded. */
    HoldsUnsafeNumber: number | unknown[] | Record<string, never>;
    /** @description The body of a request to a customer. */
    WebhookPayload:
      | components['schemas']['JobCompletedPayload']
      | components['schemas']['JobFailedPayload']
      | components['schemas']['BatchCompletedPayload']
      | components['schemas']['BatchItemCompletedPayload']
      | components['schemas']['DestinationFailingPayload']
      | components['schemas']['DestinationRecoveredPayload'];
    /**
     * @description A conversion finished, and its file is ready.
     * @example {
     *       "event": "job.completed",
     *       "account_id": "acct_42",
     *       "timestamp": "2026-03-02T09:15:40Z",
     *       "data": {
     *         "job_id": "job_7c1e5b90d2f4",
     *         "status": "completed",
     *         "download_url": "https://api.pdfrelay.com/v1/jobs/job_7c1e5b90d2f4/download",
     *         "pages": 3,
     *         "size_bytes": 45678,
     *         "conversion_ms": 1250
     *       }
     *     }
     */
    JobCompletedMessage: components['schemas']['MessageEnvelope'] & {
      /** @enum {string} */
      event: 'job.completed';
      /** @description It should fit `JobCompletedData`, and passes through untouched. */
      data: {
        job_id: string;
      } & {
        [key: string]: unknown;
      };
    };
    /**
     * @description A conversion finished, and its file is ready.
     * @example {
     *       "event": "job.completed",
     *       "timestamp": "2026-03-02T09:15:40Z",
     *       "data": {
     *         "job_id": "job_7c1e5b90d2f4",
     *         "status": "completed",
     *         "download_url": "https://api.pdfrelay.com/v1/jobs/job_7c1e5b90d2f4/download",
     *         "pages": 3,
     *         "size_bytes": 45678,
     *         "conversion_ms": 1250
     *       }
     *     }
     */
    JobCompletedPayload: {
      /** @enum {string} */
      event: 'job.completed';
      /**
       * Format: date-time
       * @description When it happened, in UTC, to the second.
       */
      timestamp: string;
      data: components['schemas']['JobCompletedData'];
    };
    JobCompletedData: {
      /** @description The conversion. */
      job_id: string;
      /** @description `completed` or `failed`. */
      status?: string;
      /** @description Where to fetch the PDF. */
      download_url?: string;
      /** @description How many pages it has. */
      pages?: number;
      /** @description How large it is. */
      size_bytes?: number;
      /** @description How long the conversion took. */
      conversion_ms?: number;
    } & {
      [key: string]: unknown;
    };
    /**
     * @description A conversion could not be done.
     * @example {
     *       "event": "job.failed",
     *       "account_id": "acct_42",
     *       "timestamp": "2026-03-02T09:15:40Z",
     *       "data": {
     *         "job_id": "job_7c1e5b90d2f4",
     *         "status": "failed",
     *         "error": "This is a test: no conversion failed."
     *       }
     *     }
     */
    JobFailedMessage: components['schemas']['MessageEnvelope'] & {
      /** @enum {string} */
      event: 'job.failed';
      /** @description It should fit `JobFailedData`, and passes through untouched. */
      data: {
        job_id: string;
      } & {
        [key: string]: unknown;
      };
    };
    /**
     * @description A conversion could not be done.
     * @example {
     *       "event": "job.failed",
     *       "timestamp": "2026-03-02T09:15:40Z",
     *       "data": {
     *         "job_id": "job_7c1e5b90d2f4",
     *         "status": "failed",
     *         "error": "This is a test: no conversion failed."
     *       }
     *     }
     */
    JobFailedPayload: {
      /** @enum {string} */
      event: 'job.failed';
      /**
       * Format: date-time
       * @description When it happened, in UTC, to the second.
       */
      timestamp: string;
      data: components['schemas']['JobFailedData'];
    };
    JobFailedData: {
      /** @description The conversion. */
      job_id: string;
      /** @description `completed` or `failed`. */
      status?: string;
      /** @description Why the conversion failed. */
      error?: string;
    } & {
      [key: string]: unknown;
    };
    /**
     * @description Every item of a batch has finished.
     * @example {
     *       "event": "batch.completed",
     *       "account_id": "acct_42",
     *       "timestamp": "2026-03-02T09:15:40Z",
     *       "data": {
     *         "batch_id": "batch_3fa8c2d1",
     *         "status": "completed",
     *         "total_items": 3,
     *         "completed_items": 2,
     *         "failed_items": 1
     *       }
     *     }
     */
    BatchCompletedMessage: components['schemas']['MessageEnvelope'] & {
      /** @enum {string} */
      event: 'batch.completed';
      /** @description It should fit `BatchCompletedData`, and passes through untouched. */
      data: {
        batch_id: string;
      } & {
        [key: string]: unknown;
      };
    };
    /**
     * @description Every item of a batch has finished.
     * @example {
     *       "event": "batch.completed",
     *       "timestamp": "2026-03-02T09:15:40Z",
     *       "data": {
     *         "batch_id": "batch_3fa8c2d1",
     *         "status": "completed",
     *         "total_items": 3,
     *         "completed_items": 2,
     *         "failed_items": 1
     *       }
     *     }
     */
    BatchCompletedPayload: {
      /** @enum {string} */
      event: 'batch.completed';
      /**
       * Format: date-time
       * @description When it happened, in UTC, to the second.
       */
      timestamp: string;
      data: components['schemas']['BatchCompletedData'];
    };
    BatchCompletedData: {
      /** @description The batch. */
      batch_id: string;
      /** @description `completed`, or `incomplete` if items are missing. */
      status?: string;
      /** @description How many items the batch has. */
      total_items?: number;
      /** @description How many were converted. */
      completed_items?: number;
      /** @description How many failed. */
      failed_items?: number;
      /** @description How many were never reported. Left out if none. */
      missing_items?: number;
    } & {
      [key: string]: unknown;
    };
    /**
     * @description One for each item of a batch, which can be a great many.
     * @example {
     *       "event": "batch.item.completed",
     *       "account_id": "acct_42",
     *       "timestamp": "2026-03-02T09:15:40Z",
     *       "data": {
     *         "batch_id": "batch_3fa8c2d1",
     *         "job_id": "job_7c1e5b90d2f4",
     *         "status": "completed",
     *         "download_url": "https://api.pdfrelay.com/v1/jobs/job_7c1e5b90d2f4/download",
     *         "pages": 3,
     *         "size_bytes": 45678,
     *         "conversion_ms": 1250
     *       }
     *     }
     */
    BatchItemCompletedMessage: components['schemas']['MessageEnvelope'] & {
      /** @enum {string} */
      event: 'batch.item.completed';
      /** @description It should fit `BatchItemCompletedData`, and passes through untouched. */
      data: {
        batch_id: string;
        job_id: string;
      } & {
        [key: string]: unknown;
      };
    };
    /**
     * @description One for each item of a batch, which can be a great many.
     * @example {
     *       "event": "batch.item.completed",
     *       "timestamp": "2026-03-02T09:15:40Z",
     *       "data": {
     *         "batch_id": "batch_3fa8c2d1",
     *         "job_id": "job_7c1e5b90d2f4",
     *         "status": "completed",
     *         "download_url": "https://api.pdfrelay.com/v1/jobs/job_7c1e5b90d2f4/download",
     *         "pages": 3,
     *         "size_bytes": 45678,
     *         "conversion_ms": 1250
     *       }
     *     }
     */
    BatchItemCompletedPayload: {
      /** @enum {string} */
      event: 'batch.item.completed';
      /**
       * Format: date-time
       * @description When it happened, in UTC, to the second.
       */
      timestamp: string;
      data: components['schemas']['BatchItemCompletedData'];
    };
    BatchItemCompletedData: {
      /** @description The batch. */
      batch_id: string;
      /** @description The conversion. */
      job_id: string;
      /** @description `completed` or `failed`. */
      status?: string | null;
      /** @description Where to fetch the PDF. */
      download_url?: string | null;
      /** @description How many pages it has. */
      pages?: number | null;
      /** @description How large it is. */
      size_bytes?: number | null;
      /** @description How long the conversion took. */
      conversion_ms?: number | null;
      /** @description Why the conversion failed. */
      error?: string | null;
    } & {
      [key: string]: unknown;
    };
    /**
     * @description Another endpoint of the account, or a server that its jobs name, has been failing for a while.
     * @example {
     *       "event": "destination.failing",
     *       "timestamp": "2026-03-02T09:15:40Z",
     *       "data": {
     *         "account_id": "acct_42",
     *         "endpoint_id": null,
     *         "origin": "https://hooks.example.com",
     *         "occurred_at": "2026-03-02T09:15:40.000Z",
     *         "failing_since": "2026-03-02T09:00:38.000Z",
     *         "last_error": "http_status",
     *         "last_status_code": 503,
     *         "waiting": 12
     *       }
     *     }
     */
    DestinationFailingPayload: {
      /** @enum {string} */
      event: 'destination.failing';
      /**
       * Format: date-time
       * @description When it happened, in UTC, to the second.
       */
      timestamp: string;
      data: components['schemas']['DestinationFailingData'];
    };
    DestinationFailingData: {
      /** @description The account. */
      account_id: string;
      /** @description The endpoint, or `null` for a `webhook_url`. */
      endpoint_id: string | null;
      /** @description The scheme, host and port of the destination's URL. */
      origin: string;
      /** @description When the change was noticed, in ISO 8601. */
      occurred_at: string;
      /** @description When the failures began, in ISO 8601. */
      failing_since?: string;
      /** @description The kind of the last failure, such as `timeout`. */
      last_error?: string;
      /** @description The last HTTP status, if there was an answer. */
      last_status_code?: number | null;
      /** @description How many deliveries wait for it. */
      waiting?: number;
    } & {
      [key: string]: unknown;
    };
    /**
     * @description A destination that was failing has taken a delivery.
     * @example {
     *       "event": "destination.recovered",
     *       "timestamp": "2026-03-02T09:15:40Z",
     *       "data": {
     *         "account_id": "acct_42",
     *         "endpoint_id": null,
     *         "origin": "https://hooks.example.com",
     *         "occurred_at": "2026-03-02T09:15:40.000Z",
     *         "failing_since": "2026-03-02T09:00:38.000Z",
     *         "delivery_id": "dlv_00000000000000000000000000000000"
     *       }
     *     }
     */
    DestinationRecoveredPayload: {
      /** @enum {string} */
      event: 'destination.recovered';
      /**
       * Format: date-time
       * @description When it happened, in UTC, to the second.
       */
      timestamp: string;
      data: components['schemas']['DestinationRecoveredData'];
    };
    DestinationRecoveredData: {
      /** @description The account. */
      account_id: string;
      /** @description The endpoint, or `null` for a `webhook_url`. */
      endpoint_id: string | null;
      /** @description The scheme, host and port of the destination's URL. */
      origin: string;
      /** @description When the change was noticed, in ISO 8601. */
      occurred_at: string;
      /** @description When the failures began, in ISO 8601. */
      failing_since?: string;
      /** @description The delivery that succeeded. */
      delivery_id?: string;
    } & {
      [key: string]: unknown;
    };
    Health: {
      /** @enum {string} */
      status: 'ok' | 'unavailable';
      /**
       * @description Each part that this process needs. The log says why one is down.
       * @example {
       *       "database": "up",
       *       "kafka": "down"
       *     }
       */
      checks: {
        [key: string]: 'up' | 'down';
      };
    };
    Account: {
      /**
       * @description pdfRelay's id for the customer.
       * @example acct_42
       */
      id: string;
      /** @description A name for people to know it by. */
      name: string | null;
      /** @description Whether all its deliveries wait. */
      paused: boolean;
      /**
       * Format: date-time
       * @description When its pause ends by itself.
       */
      paused_until: string | null;
      /** @description How long its payloads are kept: `keep` or a duration. `null` for the installation's setting. */
      payload_retention: string | null;
      /** @description Whether `webhook-signature` also carries a `v1a` signature, which its public key verifies. */
      public_key_signatures: boolean;
      /**
       * Format: date-time
       * @description When the overlap of a rotation ends, while one is in force.
       */
      previous_secret_expires_at: string | null;
      /**
       * @description Who gets its alert mails. Only when an admin or a provisioner reads or saves this one account.
       * @example [
       *       "ops@customer.example"
       *     ]
       */
      alert_emails?: string[];
      /**
       * Format: date-time
       * @description When it was closed.
       */
      closed_at: string | null;
      /**
       * Format: date-time
       * @description When the last of its data was erased, a minute or more after it was closed.
       */
      erased_at: string | null;
      /** @description Whether events from before version 0.2.0 hold names of it, its keys or its links. Closing leaves those. */
      names_in_history: boolean;
      /**
       * Format: date-time
       * @description When it was created.
       */
      created_at: string;
      /**
       * Format: date-time
       * @description When it or its secret last changed.
       */
      updated_at: string;
    };
    AccountPage: {
      /** @description The items of this page. */
      data: components['schemas']['Account'][];
      /** @description Pass it as `cursor` to get the next page; `null` on the last. */
      next_cursor: string | null;
    };
    AccountChanges: {
      /** @description Left out, the name stays as it is. */
      name?: string | null;
      /** @description A secret that the customer already has. Left out, a new account gets a generated one. */
      secret?: string;
      /**
       * @description From an admin only: `keep` or a duration, in place of `PAYLOAD_RETENTION`; `null` goes back to that. Left out, it stays as it is.
       * @example 30d
       */
      payload_retention?: string | null;
      /**
       * @description From an admin or a provisioner only: who gets its alert mails. Left out, they stay as they are.
       * @example [
       *       "ops@customer.example"
       *     ]
       */
      alert_emails?: string[] | null;
      /** @description Whether `webhook-signature` also carries a `v1a` (Ed25519) signature. Left out, it stays as it is. */
      public_key_signatures?: boolean;
    };
    Warning: {
      /** @description The field of the request that it is about. */
      field: string;
      /** @description What will not work, and what to do. It can hold a form of the secret, so do not log it. */
      message: string;
    };
    SavedAccount: {
      /**
       * @description pdfRelay's id for the customer.
       * @example acct_42
       */
      id: string;
      /** @description A name for people to know it by. */
      name: string | null;
      /** @description Whether all its deliveries wait. */
      paused: boolean;
      /**
       * Format: date-time
       * @description When its pause ends by itself.
       */
      paused_until: string | null;
      /** @description How long its payloads are kept: `keep` or a duration. `null` for the installation's setting. */
      payload_retention: string | null;
      /** @description Whether `webhook-signature` also carries a `v1a` signature, which its public key verifies. */
      public_key_signatures: boolean;
      /**
       * Format: date-time
       * @description When the overlap of a rotation ends, while one is in force.
       */
      previous_secret_expires_at: string | null;
      /**
       * @description Who gets its alert mails. Only when an admin or a provisioner reads or saves this one account.
       * @example [
       *       "ops@customer.example"
       *     ]
       */
      alert_emails?: string[];
      /**
       * Format: date-time
       * @description When it was closed.
       */
      closed_at: string | null;
      /**
       * Format: date-time
       * @description When the last of its data was erased, a minute or more after it was closed.
       */
      erased_at: string | null;
      /** @description Whether events from before version 0.2.0 hold names of it, its keys or its links. Closing leaves those. */
      names_in_history: boolean;
      /**
       * Format: date-time
       * @description When it was created.
       */
      created_at: string;
      /**
       * Format: date-time
       * @description When it or its secret last changed.
       */
      updated_at: string;
      /** @description Present if an imported secret was saved in a form that Standard Webhooks libraries cannot use. */
      warnings?: components['schemas']['Warning'][];
    };
    Secret: {
      /** @description The signing secret. */
      secret: string;
      /** @description The secret before the last rotation, while the overlap lasts. */
      previous_secret: string | null;
      /**
       * Format: date-time
       * @description When the overlap ends.
       */
      previous_expires_at: string | null;
    };
    Rotation: {
      /** @description How long the old secret goes on signing; 0 switches at once. Default: 86400. */
      overlap_seconds?: number;
      /** @description The new secret. Left out, one is generated. */
      secret?: string;
    };
    RotatedSecret: {
      /** @description The signing secret. */
      secret: string;
      /** @description The secret before the last rotation, while the overlap lasts. */
      previous_secret: string | null;
      /**
       * Format: date-time
       * @description When the overlap ends.
       */
      previous_expires_at: string | null;
      /** @description Present if an imported secret was saved in a form that Standard Webhooks libraries cannot use. */
      warnings?: components['schemas']['Warning'][];
    };
    PublicKey: {
      /** @description Verifies `v1a` signatures: `whpk_`, then the 32 bytes of an Ed25519 key in base64. */
      public_key: string;
      /** @description The key before the last rotation, while the overlap lasts. */
      previous_public_key: string | null;
      /**
       * Format: date-time
       * @description When the previous key stops signing.
       */
      previous_expires_at: string | null;
    };
    Authority: {
      /** @description Whom it names. */
      subject: string;
      /**
       * Format: date-time
       * @description When it expires.
       */
      expires_at: string;
    };
    Tls: {
      /** @description Whom the client certificate names; `null` if there is none. */
      subject: string | null;
      /**
       * Format: date-time
       * @description When the client certificate expires.
       */
      expires_at: string | null;
      /** @description The certificate in `ca`; of several, the one that expires first. */
      authority: components['schemas']['Authority'] | null;
    };
    Auth: {
      /**
       * @description OAuth 2's client credentials grant.
       * @enum {string}
       */
      type: 'oauth2';
      /** @description Where tokens come from. Auditors, support and read-only links see only its origin. */
      token_url: string;
      /** @description The client's id. */
      client_id: string;
      /** @description The scopes that are asked for. */
      scope: string | null;
      /** @description The `audience` that is asked for. */
      audience: string | null;
      /** @description The `resource` that is asked for. */
      resource: string | null;
      /**
       * @description How the client's id and secret are sent: in a Basic `Authorization` header, escaped as OAuth 2 has it (`basic`) or as they are (`basic_raw`), or in the form (`post`).
       * @enum {string}
       */
      method: 'basic' | 'basic_raw' | 'post';
    };
    Aws: {
      /** @description The region of the queue or bucket, such as `eu-west-1`. */
      region: string;
      /** @description The access key's id. */
      access_key_id: string;
    };
    Endpoint: {
      /**
       * @description The event types it wants. `null` means `job.completed`, `job.failed` and `batch.completed`, and `batch.item.completed` where a message opts in: never another.
       * @example [
       *       "job.completed"
       *     ]
       */
      event_types: string[] | null;
      /** @description It gets only the messages whose body passes this query, such as `{"data.pages": {"$gt": 100}}`. */
      filter: {
        [key: string]: unknown;
      } | null;
      /**
       * @description The kind of destination that its URL is. Default: `webhook`.
       * @enum {string}
       */
      type: 'webhook' | 'slack' | 'teams' | 'sqs' | 's3';
      /** @description A JSON value to send in place of the body. In its strings, `{{data.job_id}}` stands for that field. Auditors, support and read-only links see `"***"` in its place. */
      template:
        | (
            | {
                [key: string]: unknown;
              }
            | unknown[]
            | string
            | number
            | boolean
          )
        | null;
      /** @description A note on what it is for. */
      description: string | null;
      /** @description The most requests a second to send it; `null` for no limit. */
      rate_limit: number | null;
      /** @description Whether it gets its deliveries one at a time, in the order in which they were recorded. */
      ordered: boolean;
      /** @description The names of its extra request headers. Their values are never shown. */
      headers: string[];
      /** @description Its client certificate and its own authority, if it has either. */
      tls: components['schemas']['Tls'] | null;
      /** @description Its OAuth client, without the secret. */
      auth: components['schemas']['Auth'] | null;
      /** @description Its AWS access key, without the secret. */
      aws: components['schemas']['Aws'] | null;
      /** @description Its id. */
      id: string;
      /** @description Where requests go, with any password masked. Auditors, support and read-only links see only its origin. */
      url: string;
      /** @description Whether it gets deliveries. */
      enabled: boolean;
      /** @description Why the service disabled it; `null` if it is enabled or was disabled by a call. */
      disabled_reason: string | null;
      /** @description Whether it has a pause of its own. Its deliveries also wait while its account is paused. */
      paused: boolean;
      /**
       * Format: date-time
       * @description When its pause ends by itself.
       */
      paused_until: string | null;
      /** @description Whether a secret of its own signs its requests, in place of the account's. */
      has_secret: boolean;
      /**
       * Format: date-time
       * @description When the overlap of its own secret's rotation ends, while one is in force.
       */
      previous_secret_expires_at: string | null;
      /**
       * Format: date-time
       * @description When it was created.
       */
      created_at: string;
      /**
       * Format: date-time
       * @description When it last changed.
       */
      updated_at: string;
      /** @description Its `ETag`, quotes included, to send as `If-Match`. It is here so that a list can give it too. */
      etag: string;
    };
    EndpointPage: {
      /** @description The items of this page. */
      data: components['schemas']['Endpoint'][];
      /** @description Pass it as `cursor` to get the next page; `null` on the last. */
      next_cursor: string | null;
    };
    NewTls: {
      /** @description The certificate to present, with any intermediates, in PEM. It needs `client_key`. */
      client_certificate?: string | null;
      /** @description That certificate's private key, in PEM and not encrypted. */
      client_key?: string | null;
      /** @description The authorities to trust in place of the public ones, in PEM. */
      ca?: string | null;
    };
    NewAuth: {
      /**
       * @description OAuth 2's client credentials grant.
       * @enum {string}
       */
      type: 'oauth2';
      /** @description Where to ask for tokens. The rules of an endpoint's URL apply. */
      token_url: string;
      /** @description The client's id. */
      client_id: string;
      /** @description The client's secret. An update that moves neither URL to another origin may leave it out, to keep it. */
      client_secret?: string;
      /** @description The scopes to ask for, separated by spaces. */
      scope?: string | null;
      /** @description The `audience` to ask for, where the provider wants one. */
      audience?: string | null;
      /** @description The `resource` to ask for (RFC 8707), where the provider wants one. */
      resource?: string | null;
      /**
       * @description How the client's id and secret are sent: in a Basic `Authorization` header, escaped as OAuth 2 has it (`basic`) or as they are (`basic_raw`), or in the form (`post`). Default: `basic`.
       * @enum {string|null}
       */
      method?: 'basic' | 'basic_raw' | 'post' | null;
    };
    NewAws: {
      /** @description The region of the queue or bucket, such as `eu-west-1`. */
      region: string;
      /** @description The access key's id. */
      access_key_id: string;
      /** @description Its secret. An update that keeps the key's id and the URL's origin may leave it out, to keep it. */
      secret_access_key?: string;
    };
    NewEndpoint: {
      /**
       * @description The event types it wants. `null` means `job.completed`, `job.failed` and `batch.completed`, and `batch.item.completed` where a message opts in: never another.
       * @example [
       *       "job.completed"
       *     ]
       */
      event_types?: string[] | null;
      /** @description It gets only the messages whose body passes this query, such as `{"data.pages": {"$gt": 100}}`. */
      filter?: {
        [key: string]: unknown;
      } | null;
      /**
       * @description The kind of destination that its URL is. Default: `webhook`.
       * @enum {string}
       */
      type?: 'webhook' | 'slack' | 'teams' | 'sqs' | 's3';
      /** @description A JSON value to send in place of the body. In its strings, `{{data.job_id}}` stands for that field. */
      template?:
        | (
            | {
                [key: string]: unknown;
              }
            | unknown[]
            | string
            | number
            | boolean
          )
        | null;
      /** @description A note on what it is for. */
      description?: string | null;
      /** @description The most requests a second to send it; `null` for no limit. */
      rate_limit?: number | null;
      /** @description Whether it gets its deliveries one at a time, in the order in which they were recorded. */
      ordered?: boolean;
      /** @description Extra request headers, by name. They replace all those saved before. */
      headers?: {
        [key: string]: string;
      } | null;
      /** @description For mutual TLS, or a private authority. It replaces all of what was saved before. */
      tls?: components['schemas']['NewTls'] | null;
      /** @description An OAuth client, whose token each request carries. It replaces the one saved before. */
      auth?: components['schemas']['NewAuth'] | null;
      /** @description The access key that signs requests to `sqs` and `s3`. */
      aws?: components['schemas']['NewAws'] | null;
      /** @description Disabling an endpoint cancels what is still due to it. */
      enabled?: boolean;
      /** @description A secret of its own, which signs at once, with no overlap. `null` goes back to the account's. */
      secret?: string | null;
      /** @description Where to send requests. `user:password@` becomes Basic authentication. */
      url: string;
    };
    SavedEndpoint: {
      /**
       * @description The event types it wants. `null` means `job.completed`, `job.failed` and `batch.completed`, and `batch.item.completed` where a message opts in: never another.
       * @example [
       *       "job.completed"
       *     ]
       */
      event_types: string[] | null;
      /** @description It gets only the messages whose body passes this query, such as `{"data.pages": {"$gt": 100}}`. */
      filter: {
        [key: string]: unknown;
      } | null;
      /**
       * @description The kind of destination that its URL is. Default: `webhook`.
       * @enum {string}
       */
      type: 'webhook' | 'slack' | 'teams' | 'sqs' | 's3';
      /** @description A JSON value to send in place of the body. In its strings, `{{data.job_id}}` stands for that field. Auditors, support and read-only links see `"***"` in its place. */
      template:
        | (
            | {
                [key: string]: unknown;
              }
            | unknown[]
            | string
            | number
            | boolean
          )
        | null;
      /** @description A note on what it is for. */
      description: string | null;
      /** @description The most requests a second to send it; `null` for no limit. */
      rate_limit: number | null;
      /** @description Whether it gets its deliveries one at a time, in the order in which they were recorded. */
      ordered: boolean;
      /** @description The names of its extra request headers. Their values are never shown. */
      headers: string[];
      /** @description Its client certificate and its own authority, if it has either. */
      tls: components['schemas']['Tls'] | null;
      /** @description Its OAuth client, without the secret. */
      auth: components['schemas']['Auth'] | null;
      /** @description Its AWS access key, without the secret. */
      aws: components['schemas']['Aws'] | null;
      /** @description Its id. */
      id: string;
      /** @description Where requests go, with any password masked. Auditors, support and read-only links see only its origin. */
      url: string;
      /** @description Whether it gets deliveries. */
      enabled: boolean;
      /** @description Why the service disabled it; `null` if it is enabled or was disabled by a call. */
      disabled_reason: string | null;
      /** @description Whether it has a pause of its own. Its deliveries also wait while its account is paused. */
      paused: boolean;
      /**
       * Format: date-time
       * @description When its pause ends by itself.
       */
      paused_until: string | null;
      /** @description Whether a secret of its own signs its requests, in place of the account's. */
      has_secret: boolean;
      /**
       * Format: date-time
       * @description When the overlap of its own secret's rotation ends, while one is in force.
       */
      previous_secret_expires_at: string | null;
      /**
       * Format: date-time
       * @description When it was created.
       */
      created_at: string;
      /**
       * Format: date-time
       * @description When it last changed.
       */
      updated_at: string;
      /** @description Its `ETag`, quotes included, to send as `If-Match`. It is here so that a list can give it too. */
      etag: string;
      /** @description Present if an imported secret was saved in a form that Standard Webhooks libraries cannot use. Also if `tls` has expired, or the URL is http. */
      warnings?: components['schemas']['Warning'][];
    };
    EndpointChanges: {
      /**
       * @description The event types it wants. `null` means `job.completed`, `job.failed` and `batch.completed`, and `batch.item.completed` where a message opts in: never another.
       * @example [
       *       "job.completed"
       *     ]
       */
      event_types?: string[] | null;
      /** @description It gets only the messages whose body passes this query, such as `{"data.pages": {"$gt": 100}}`. */
      filter?: {
        [key: string]: unknown;
      } | null;
      /**
       * @description The kind of destination that its URL is. Default: `webhook`.
       * @enum {string}
       */
      type?: 'webhook' | 'slack' | 'teams' | 'sqs' | 's3';
      /** @description A JSON value to send in place of the body. In its strings, `{{data.job_id}}` stands for that field. */
      template?:
        | (
            | {
                [key: string]: unknown;
              }
            | unknown[]
            | string
            | number
            | boolean
          )
        | null;
      /** @description A note on what it is for. */
      description?: string | null;
      /** @description The most requests a second to send it; `null` for no limit. */
      rate_limit?: number | null;
      /** @description Whether it gets its deliveries one at a time, in the order in which they were recorded. */
      ordered?: boolean;
      /** @description Extra request headers, by name. They replace all those saved before. */
      headers?: {
        [key: string]: string;
      } | null;
      /** @description For mutual TLS, or a private authority. It replaces all of what was saved before. */
      tls?: components['schemas']['NewTls'] | null;
      /** @description An OAuth client, whose token each request carries. It replaces the one saved before. */
      auth?: components['schemas']['NewAuth'] | null;
      /** @description The access key that signs requests to `sqs` and `s3`. */
      aws?: components['schemas']['NewAws'] | null;
      /** @description Disabling an endpoint cancels what is still due to it. */
      enabled?: boolean;
      /** @description A secret of its own, which signs at once, with no overlap. `null` goes back to the account's. */
      secret?: string | null;
      /** @description Where to send requests, retries included. A masked password is kept, unless the origin or user changes. A move to another origin must give or clear its `headers`, client certificate, `auth` and `aws`. */
      url?: string;
    };
    Pause: {
      /**
       * Format: date-time
       * @description When to resume by itself. Left out, the pause lasts until a call ends it.
       */
      until?: string | null;
    };
    NewApiKey: {
      /**
       * @description What the key may do.
       * @enum {string}
       */
      role: 'admin' | 'provisioner' | 'producer' | 'auditor' | 'support' | 'account';
      /**
       * @description Required for the role `account`, and for no other.
       * @example acct_42
       */
      account_id?: string | null;
      /** @description Who or what the key is for. History holds only a salted digest of it. */
      name?: string | null;
      /**
       * Format: date-time
       * @description When it stops working. Left out, it works until it is revoked.
       */
      expires_at?: string | null;
    };
    CreatedApiKey: {
      /** @description The key's id, which events show as their `actor`. */
      id: string;
      /**
       * @description An API key, a dashboard link, or the session of staff who signed in.
       * @enum {string}
       */
      kind: 'key' | 'link' | 'session';
      /**
       * @description What the key may do.
       * @enum {string}
       */
      role: 'admin' | 'provisioner' | 'producer' | 'auditor' | 'support' | 'account';
      /**
       * @description `read` on a link that changes nothing and sees no secret.
       * @enum {string}
       */
      access: 'full' | 'read';
      /**
       * @description The one account that an `account` key reaches.
       * @example acct_42
       */
      account_id: string | null;
      /** @description Who or what the key is for. */
      name: string | null;
      /**
       * Format: date-time
       * @description When it stops working; `null` for never.
       */
      expires_at: string | null;
      /**
       * Format: date-time
       * @description When it was made.
       */
      created_at: string;
      /**
       * Format: date-time
       * @description The minute in which it was last used; `null` if no use is known.
       */
      last_used_at: string | null;
      /** @description The key itself. It is shown only here: the service keeps its hash. */
      key: string;
    };
    LinkTheme: {
      /**
       * @description Default: `system`, the reader's own setting.
       * @enum {string}
       */
      mode?: 'light' | 'dark' | 'system';
      /**
       * @description The colour of buttons and links. Text in it is made darker or lighter until it can be read.
       * @example #0a7d5a
       */
      accent?: string;
    };
    NewDashboardLink: {
      /** @description How long the link works. It ends no later than the key that makes it. Default: 3600. */
      expires_in_seconds?: number;
      /** @description Who the link is for. History holds only a salted digest of it. */
      name?: string | null;
      /**
       * @description `read` changes nothing, and sees no secret and no URL beyond its origin, not even in a payload. It gets no receipts. Default: `full`.
       * @enum {string}
       */
      access?: 'full' | 'read';
      /** @description For a frame: tabs in place of the brand, the sidebar and sign-out. */
      embedded?: boolean;
      /** @description How the pages look. */
      theme?: components['schemas']['LinkTheme'];
      /**
       * @description Where the page leads once the link has stopped working.
       * @example https://app.example.com/settings/webhooks
       */
      return_url?: string;
    };
    DashboardLink: {
      /** @description The id of the link's key, by which it can be revoked. */
      id: string;
      /** @description The dashboard, with the token and its looks in the fragment, which browsers do not send to servers. */
      url: string;
      /** @description An `account` key that cannot make links. */
      token: string;
      /**
       * Format: date-time
       * @description When it stops working.
       */
      expires_at: string;
    };
    DataField: {
      /** @description Such as `signer.email`. `[]` stands for an array's items, and `*` for an object's other members. */
      path: string;
      /** @description Its types, in JSON Schema's words. Empty if it may be anything. */
      types: string[];
      /** @description It is there whenever its parent is. */
      required: boolean;
      /** @description What the schema says of it. */
      description: string | null;
    };
    EventTypeDefinition: {
      /**
       * @description What a message gives as `event`.
       * @example job.completed
       */
      name: string;
      /** @description What the event means, for customers. */
      description: string;
      /** @description The JSON Schema of `data`. */
      schema: {
        [key: string]: unknown;
      } | null;
      /** @description The schema as a list. */
      fields: components['schemas']['DataField'][];
      /** @description A `data`, which test sends use. */
      example: {
        [key: string]: unknown;
      };
      /** @description A message that does not fit the schema is rejected, where it would be delivered with `warnings`. */
      enforce: boolean;
      /** @description Customers are told to move off it. It works as before. */
      deprecated: boolean;
      /** @description 1 at first, and one more with each change. */
      version: number;
      /** @description Every installation has it. */
      built_in: boolean;
      /** @description `false` if only the service itself sends it. */
      publishable: boolean;
    };
    EventTypeList: {
      /** @description All of them: the built-in ones, then the others by name. */
      data: components['schemas']['EventTypeDefinition'][];
    };
    NewEventType: {
      /** @description What the event means, for customers. */
      description: string;
      /** @description The JSON Schema of `data`. Draft 2020-12 or 7, of at most 32 KiB, that refers only to its own parts. */
      schema?: {
        [key: string]: unknown;
      } | null;
      /** @description A `data`, which test sends use. It must fit the schema, and may have 16 KiB. */
      example?: {
        [key: string]: unknown;
      } | null;
      /** @description A message that does not fit the schema is rejected, where it would be delivered with `warnings`. */
      enforce?: boolean;
      /** @description Customers are told to move off it. It works as before. */
      deprecated?: boolean;
      /** @description Make the change even if it could break a receiver. */
      breaking?: boolean;
      /** @description Answer as usual, but change nothing. */
      dry_run?: boolean;
    };
    Me: {
      /** @description The key's id, which events show as their `actor`. */
      id: string;
      /**
       * @description An API key, a dashboard link, or the session of staff who signed in.
       * @enum {string}
       */
      kind: 'key' | 'link' | 'session';
      /**
       * @description What the key may do.
       * @enum {string}
       */
      role: 'admin' | 'provisioner' | 'producer' | 'auditor' | 'support' | 'account';
      /**
       * @description `read` on a link that changes nothing and sees no secret.
       * @enum {string}
       */
      access: 'full' | 'read';
      /**
       * @description The one account that an `account` key reaches.
       * @example acct_42
       */
      account_id: string | null;
      /** @description Who or what the key is for. */
      name: string | null;
      /**
       * Format: date-time
       * @description When it stops working; `null` for never.
       */
      expires_at: string | null;
    };
    ApiKey: {
      /** @description The key's id, which events show as their `actor`. */
      id: string;
      /**
       * @description An API key, a dashboard link, or the session of staff who signed in.
       * @enum {string}
       */
      kind: 'key' | 'link' | 'session';
      /**
       * @description What the key may do.
       * @enum {string}
       */
      role: 'admin' | 'provisioner' | 'producer' | 'auditor' | 'support' | 'account';
      /**
       * @description `read` on a link that changes nothing and sees no secret.
       * @enum {string}
       */
      access: 'full' | 'read';
      /**
       * @description The one account that an `account` key reaches.
       * @example acct_42
       */
      account_id: string | null;
      /** @description Who or what the key is for. */
      name: string | null;
      /**
       * Format: date-time
       * @description When it stops working; `null` for never.
       */
      expires_at: string | null;
      /**
       * Format: date-time
       * @description When it was made.
       */
      created_at: string;
      /**
       * Format: date-time
       * @description The minute in which it was last used; `null` if no use is known.
       */
      last_used_at: string | null;
    };
    ApiKeyPage: {
      /** @description The items of this page. */
      data: components['schemas']['ApiKey'][];
      /** @description Pass it as `cursor` to get the next page; `null` on the last. */
      next_cursor: string | null;
    };
    Actor: {
      /** @description The key's id, which events show as their `actor`. */
      id: string;
      /** @description Who or what the key was made for. `null` too if history has only its digest, and it is erased. */
      name: string | null;
      /**
       * @description An API key, a dashboard link, or the session of staff who signed in.
       * @enum {string}
       */
      kind: 'key' | 'link' | 'session';
      /**
       * @description Its role.
       * @enum {string}
       */
      role: 'admin' | 'provisioner' | 'producer' | 'auditor' | 'support' | 'account';
      /**
       * @description The one account of an `account` key.
       * @example acct_42
       */
      account_id: string | null;
      /**
       * Format: date-time
       * @description When it expires or expired; `null` for never.
       */
      expires_at: string | null;
      /**
       * Format: date-time
       * @description When it was revoked; `null` if it has not been.
       */
      revoked_at: string | null;
    };
    Actors: {
      /** @description The keys among those asked for. `system`, `kafka` and unknown ids are left out. */
      data: components['schemas']['Actor'][];
    };
    Attempt: {
      /** @description Its place among the attempts, from 1. */
      number: number;
      /**
       * @description Whether the schedule or a call asked for it.
       * @enum {string}
       */
      trigger: 'automatic' | 'manual';
      /** @description Where it went. Any password is masked; once erased, only the origin. */
      url: string;
      /**
       * Format: date-time
       * @description When it began.
       */
      started_at: string;
      /** @description How long it took; `null` if it was abandoned. */
      duration_ms: number | null;
      /**
       * @description `abandoned`: the sender died, so the outcome is unknown.
       * @enum {string}
       */
      outcome: 'succeeded' | 'failed' | 'abandoned';
      /** @description The HTTP status, if one arrived. */
      status_code: number | null;
      /**
       * @description The kind of failure.
       * @enum {string|null}
       */
      error:
        | 'http_status'
        | 'timeout'
        | 'connection_refused'
        | 'connection_reset'
        | 'dns'
        | 'tls'
        | 'blocked_address'
        | 'invalid_response'
        | 'auth'
        | 'other'
        | null;
      /** @description The failure in words. */
      error_message: string | null;
      /** @description Present if a kept connection was closing, an OAuth token got a 401, or a client certificate needs TLS 1.2. The next attempt follows at once, and no retry is used up. */
      free?: boolean;
      /** @description The first 4 KiB of the response, as text; `null` if there was none or it is erased, and for auditors, support and read-only links. */
      response_body: string | null;
    };
    DeliveryDetail: {
      /** @description Its id, which receivers see as `webhook-id`. */
      id: string;
      /**
       * @description Whose it is.
       * @example acct_42
       */
      account_id: string;
      /** @description The message that it carries. */
      message_id: string;
      /**
       * @description The event type.
       * @example job.completed
       */
      event: string;
      /** @description The message's `data.job_id`. */
      job_id: string | null;
      /** @description The message's `data.batch_id`. */
      batch_id: string | null;
      /** @description `null` when it goes to the message's own `webhook_url`. */
      endpoint_id: string | null;
      /** @description Where its last attempt went, or its first is to go. Any password is masked; once erased, only the origin. */
      url: string;
      /**
       * @description `pending` until an attempt has ended, `retrying` while another is due.
       * @enum {string}
       */
      status: 'pending' | 'retrying' | 'succeeded' | 'failed' | 'cancelled';
      /**
       * @description Why it exists: routing, or a later call.
       * @enum {string}
       */
      source: 'routed' | 'test' | 'replay' | 'resend';
      /** @description Whether it is a test send. */
      test: boolean;
      /** @description How many attempts have ended. */
      attempt_count: number;
      /**
       * Format: date-time
       * @description When the next automatic attempt is due.
       */
      next_attempt_at: string | null;
      /**
       * Format: date-time
       * @description When a manual retry was asked for, until that attempt has ended.
       */
      retry_requested_at: string | null;
      /**
       * Format: date-time
       * @description When the request that is under way began, if one is.
       */
      in_flight_since: string | null;
      /** @description The HTTP status that the last attempt got. */
      last_status_code: number | null;
      /**
       * @description Why the last attempt failed.
       * @enum {string|null}
       */
      last_error:
        | 'http_status'
        | 'timeout'
        | 'connection_refused'
        | 'connection_reset'
        | 'dns'
        | 'tls'
        | 'blocked_address'
        | 'invalid_response'
        | 'auth'
        | 'other'
        | null;
      /** @description Why it is not sent now: a pause, order, or a fault on our side. Waiting uses up no retry. */
      waiting_reason: string | null;
      /** @description The delivery at the front of its ordered endpoint's line, if it waits behind one. */
      waiting_for: string | null;
      /** @description The OpenTelemetry trace of its message and attempts; `null` if tracing was off. */
      trace_id: string | null;
      /**
       * Format: date-time
       * @description When it was requested.
       */
      created_at: string;
      /**
       * Format: date-time
       * @description The time of its last event.
       */
      updated_at: string;
      /** @description The body that is sent; `null` once erased. */
      payload: components['schemas']['WebhookPayload'] | null;
      /** @description Its attempts, oldest first. */
      attempts: components['schemas']['Attempt'][];
    };
    StatusCounts: {
      /** @description No attempt has ended yet. */
      pending: number;
      /** @description Another attempt is due. */
      retrying: number;
      /** @description An attempt got a 2xx. */
      succeeded: number;
      /** @description The retries ran out. */
      failed: number;
      /** @description Stopped by a call, or with their endpoint. */
      cancelled: number;
    };
    AttemptCounts: {
      /** @description Got a 2xx. */
      succeeded: number;
      /** @description Did not. Free and abandoned attempts count in neither. */
      failed: number;
    };
    Latency: {
      /** @description The median. */
      p50: number | null;
      /** @description The 90th percentile. */
      p90: number | null;
      /** @description The 99th percentile. */
      p99: number | null;
    };
    StatsPoint: {
      /**
       * Format: date-time
       * @description The start of the minute, hour or day, in UTC.
       */
      start: string;
      /** @description The deliveries created in it, by their status now. */
      counts: components['schemas']['StatusCounts'];
      /** @description The attempts that ended in it. */
      attempts: components['schemas']['AttemptCounts'];
    };
    EndpointStats: {
      /** @description `null` for deliveries to messages' own URLs. */
      endpoint_id: string | null;
      /** @description Its deliveries, by their status now. */
      counts: components['schemas']['StatusCounts'];
      /** @description succeeded / (succeeded + failed), from 0 to 1; `null` while there is neither. */
      success_rate: number | null;
      /** @description The attempts to it that ended in the period. */
      attempts: components['schemas']['AttemptCounts'];
      /** @description Of the attempts numbered 1 among `attempts`, the share that succeeded, from 0 to 1; `null` while there is none. */
      first_attempt_success_rate: number | null;
    };
    Stats: {
      /**
       * Format: date-time
       * @description The start of the period counted: the one asked for, rounded down to a minute.
       */
      since: string;
      /**
       * Format: date-time
       * @description The end of the period counted: the one asked for, rounded up to a minute.
       */
      until: string;
      /**
       * @description The step of `series`.
       * @enum {string}
       */
      interval: 'minute' | 'hour' | 'day';
      /** @description How many deliveries were created in the period. */
      total: number;
      /** @description Those deliveries, by their status now. */
      counts: components['schemas']['StatusCounts'];
      /** @description succeeded / (succeeded + failed), from 0 to 1; `null` while there is neither. */
      success_rate: number | null;
      /** @description The attempts that ended in the period, whenever their deliveries were created. */
      attempts: components['schemas']['AttemptCounts'];
      /** @description Of the attempts numbered 1 among `attempts`, the share that succeeded, from 0 to 1; `null` while there is none. */
      first_attempt_success_rate: number | null;
      /** @description How long the last attempts of those deliveries took, estimated from a histogram. */
      latency_ms: components['schemas']['Latency'];
      /** @description Oldest first. In a period of more than 1,000 steps, the empty ones are left out. */
      series: components['schemas']['StatsPoint'][];
      /** @description Each destination that had a delivery or an attempt in the period. */
      endpoints: components['schemas']['EndpointStats'][];
    };
    FieldProblem: {
      /** @description The field, filter or path parameter at fault; `body` for the body as a whole. */
      field: string;
      /** @description The rule that it breaks. */
      message: string;
    };
    Outcome: {
      /** @description The message's id; for a duplicate, that of the first. */
      id: string;
      /**
       * @description `skipped`: valid, with nowhere to go. `duplicate`: seen before, so nothing was written.
       * @enum {string}
       */
      status: 'accepted' | 'skipped' | 'duplicate';
      /**
       * @description Why it was skipped.
       * @enum {string}
       */
      reason?: 'no_endpoint' | 'not_subscribed' | 'filtered' | 'invalid_webhook_url' | 'account_closed';
      /** @description The deliveries that routing gave it. */
      delivery_ids: string[];
      /** @description Each place where `data` does not fit the schema of its type, and an `ID` or `Timestamp` that was ignored. Left out if there are none. */
      warnings?: components['schemas']['FieldProblem'][];
    };
    Outcomes: {
      /** @description One for each message, in the same order. */
      data: (components['schemas']['Outcome'] | components['schemas']['Rejection'])[];
    };
    Rejection: {
      /**
       * @description The message is invalid, and was not kept.
       * @enum {string}
       */
      status: 'rejected';
      /** @description Each field at fault. */
      errors: components['schemas']['FieldProblem'][];
    };
    PreviewRequest: {
      /**
       * @description The event types it wants. `null` means `job.completed`, `job.failed` and `batch.completed`, and `batch.item.completed` where a message opts in: never another.
       * @example [
       *       "job.completed"
       *     ]
       */
      event_types?: string[] | null;
      /** @description It gets only the messages whose body passes this query, such as `{"data.pages": {"$gt": 100}}`. */
      filter?: {
        [key: string]: unknown;
      } | null;
      /**
       * @description The kind of destination that its URL is. Default: `webhook`.
       * @enum {string}
       */
      type?: 'webhook' | 'slack' | 'teams' | 'sqs' | 's3';
      /** @description A JSON value to send in place of the body. In its strings, `{{data.job_id}}` stands for that field. */
      template?:
        | (
            | {
                [key: string]: unknown;
              }
            | unknown[]
            | string
            | number
            | boolean
          )
        | null;
    };
    PreviewedMessage: {
      /** @description The message; `null` for an example. */
      message_id: string | null;
      /** @description Its event type. */
      event: string;
      /** @description The job that it is about. */
      job_id: string | null;
      /** @description Whether it passes the filter. */
      passes: boolean;
      /** @description The body that would be sent; `null` if it does not pass, or has an `error`. */
      body:
        | (
            | {
                [key: string]: unknown;
              }
            | unknown[]
            | string
            | number
            | boolean
          )
        | null;
      /** @description Why no body can be made of it, so that each attempt would fail. */
      error: string | null;
    };
    Preview: {
      /**
       * @description The account's latest messages, or examples if none of them still has its body.
       * @enum {string}
       */
      source: 'messages' | 'examples';
      /** @description Newest first. */
      data: components['schemas']['PreviewedMessage'][];
    };
    MessageDelivery: {
      /** @description The delivery's id. */
      id: string;
      /** @description `null` when it goes to the message's own `webhook_url`. */
      endpoint_id: string | null;
      /**
       * @description Its status now.
       * @enum {string}
       */
      status: 'pending' | 'retrying' | 'succeeded' | 'failed' | 'cancelled';
    };
    MessageSource: {
      /** @description The Kafka topic. */
      topic: string;
      /** @description The Kafka partition. */
      partition: number;
      /** @description The Kafka offset, as text because it has 64 bits. */
      offset: string;
    };
    Message: {
      /** @description Its id, which receivers see as `X-PdfRelay-Message`. */
      id: string;
      /**
       * @description Whose it is.
       * @example acct_42
       */
      account_id: string;
      /**
       * @description The event type.
       * @example job.completed
       */
      event: string;
      /** @description Its `data.job_id`. */
      job_id: string | null;
      /** @description Its `data.batch_id`. */
      batch_id: string | null;
      /**
       * @description What routing made of it on arrival: `skipped` had nowhere to go.
       * @enum {string}
       */
      status: 'accepted' | 'skipped';
      /**
       * @description Why it was skipped.
       * @enum {string|null}
       */
      reason: 'no_endpoint' | 'not_subscribed' | 'filtered' | 'invalid_webhook_url' | 'account_closed' | null;
      /** @description The reason in words. */
      detail: string | null;
      /** @description Its deliveries, oldest first, with those that a resend or replay added. */
      delivery_ids: string[];
      /** @description What has become of each of them. A skipped message has some once it is resent. */
      deliveries: components['schemas']['MessageDelivery'][];
      /** @description Each place where `data` does not fit the schema of its type, and an `ID` or `Timestamp` that was ignored. */
      warnings?: components['schemas']['FieldProblem'][];
      /** @description For staff: the Kafka record that held it. `null` if it came over HTTP or the service made it. */
      source: components['schemas']['MessageSource'] | null;
      /**
       * Format: date-time
       * @description When it happened, as the producer said.
       */
      timestamp: string;
      /**
       * Format: date-time
       * @description When it was recorded.
       */
      created_at: string;
    };
    ArchivedDelivery: {
      /** @description The delivery's id, by which it has a history and a receipt. */
      id: string;
      /**
       * @description How it ended.
       * @enum {string}
       */
      status: 'pending' | 'retrying' | 'succeeded' | 'failed' | 'cancelled';
    };
    ArchivedMessage: {
      /** @description The message's id. */
      id: string;
      /**
       * @description Whose it is.
       * @example acct_42
       */
      account_id: string;
      /**
       * @description The event type.
       * @example job.completed
       */
      event: string;
      /** @description Its `data.job_id`. */
      job_id: string | null;
      /** @description Its `data.batch_id`. */
      batch_id: string | null;
      /** @description All its deliveries, oldest first. None if it was skipped and never resent. */
      deliveries: components['schemas']['ArchivedDelivery'][];
    };
    MessagePage: {
      /** @description The items of this page. */
      data: components['schemas']['Message'][];
      /** @description Pass it as `cursor` to get the next page; `null` on the last. */
      next_cursor: string | null;
      /** @description In a search by id: the matches that are archived, newest first. With `data`, they make up one page. */
      archived?: components['schemas']['ArchivedMessage'][];
      /** @description Why `archived` may lack a match. Left out when all of the archive was searched. */
      archive_gap?: string;
    };
    MessageDetail: {
      /** @description Its id, which receivers see as `X-PdfRelay-Message`. */
      id: string;
      /**
       * @description Whose it is.
       * @example acct_42
       */
      account_id: string;
      /**
       * @description The event type.
       * @example job.completed
       */
      event: string;
      /** @description Its `data.job_id`. */
      job_id: string | null;
      /** @description Its `data.batch_id`. */
      batch_id: string | null;
      /**
       * @description What routing made of it on arrival: `skipped` had nowhere to go.
       * @enum {string}
       */
      status: 'accepted' | 'skipped';
      /**
       * @description Why it was skipped.
       * @enum {string|null}
       */
      reason: 'no_endpoint' | 'not_subscribed' | 'filtered' | 'invalid_webhook_url' | 'account_closed' | null;
      /** @description The reason in words. */
      detail: string | null;
      /** @description Its deliveries, oldest first, with those that a resend or replay added. */
      delivery_ids: string[];
      /** @description What has become of each of them. A skipped message has some once it is resent. */
      deliveries: components['schemas']['MessageDelivery'][];
      /** @description Each place where `data` does not fit the schema of its type, and an `ID` or `Timestamp` that was ignored. */
      warnings?: components['schemas']['FieldProblem'][];
      /** @description For staff: the Kafka record that held it. `null` if it came over HTTP or the service made it. */
      source: components['schemas']['MessageSource'] | null;
      /**
       * Format: date-time
       * @description When it happened, as the producer said.
       */
      timestamp: string;
      /**
       * Format: date-time
       * @description When it was recorded.
       */
      created_at: string;
      /** @description The body that is sent; `null` once erased. */
      payload: components['schemas']['WebhookPayload'] | null;
    };
    SkippedCount: {
      /**
       * @description Why they were skipped.
       * @enum {string}
       */
      reason: 'no_endpoint' | 'not_subscribed' | 'filtered' | 'invalid_webhook_url' | 'account_closed';
      /** @description How many were skipped for this reason. */
      count: number;
      /** @description How many of those have since got a delivery, by a resend, replay or recovery. */
      resent: number;
    };
    SkippedStats: {
      /** @description How many messages of the period were skipped. */
      total: number;
      /** @description There are more than 10,000; only the newest are counted. */
      capped: boolean;
      /** @description One entry for each reason; for `account_closed` only if there are any. */
      reasons: components['schemas']['SkippedCount'][];
    };
    Batch: {
      /**
       * @description Whose it is.
       * @example acct_42
       */
      account_id: string;
      /** @description The producer's id for it. */
      batch_id: string;
      /** @description How many items it is to have, if an item said so. */
      batch_size: number | null;
      /** @description How many jobs have been counted so far. */
      total_items: number;
      /** @description How many of them completed. */
      completed_items: number;
      /** @description How many of them failed, by their latest report while the batch was open. */
      failed_items: number;
      /** @description How many jobs of `batch_size` have not been reported. */
      missing_items: number | null;
      /**
       * @description `completed` once its `batch.completed` is recorded.
       * @enum {string}
       */
      status: 'open' | 'completed';
      /** @description Its `batch.completed` message. */
      message_id: string | null;
      /**
       * Format: date-time
       * @description When its first message was recorded.
       */
      created_at: string;
      /**
       * Format: date-time
       * @description When an item was last counted, or it was completed.
       */
      updated_at: string;
    };
    BatchPage: {
      /** @description The items of this page. */
      data: components['schemas']['Batch'][];
      /** @description Pass it as `cursor` to get the next page; `null` on the last. */
      next_cursor: string | null;
    };
    Delivery: {
      /** @description Its id, which receivers see as `webhook-id`. */
      id: string;
      /**
       * @description Whose it is.
       * @example acct_42
       */
      account_id: string;
      /** @description The message that it carries. */
      message_id: string;
      /**
       * @description The event type.
       * @example job.completed
       */
      event: string;
      /** @description The message's `data.job_id`. */
      job_id: string | null;
      /** @description The message's `data.batch_id`. */
      batch_id: string | null;
      /** @description `null` when it goes to the message's own `webhook_url`. */
      endpoint_id: string | null;
      /** @description Where its last attempt went, or its first is to go. Any password is masked; once erased, only the origin. */
      url: string;
      /**
       * @description `pending` until an attempt has ended, `retrying` while another is due.
       * @enum {string}
       */
      status: 'pending' | 'retrying' | 'succeeded' | 'failed' | 'cancelled';
      /**
       * @description Why it exists: routing, or a later call.
       * @enum {string}
       */
      source: 'routed' | 'test' | 'replay' | 'resend';
      /** @description Whether it is a test send. */
      test: boolean;
      /** @description How many attempts have ended. */
      attempt_count: number;
      /**
       * Format: date-time
       * @description When the next automatic attempt is due.
       */
      next_attempt_at: string | null;
      /**
       * Format: date-time
       * @description When a manual retry was asked for, until that attempt has ended.
       */
      retry_requested_at: string | null;
      /**
       * Format: date-time
       * @description When the request that is under way began, if one is.
       */
      in_flight_since: string | null;
      /** @description The HTTP status that the last attempt got. */
      last_status_code: number | null;
      /**
       * @description Why the last attempt failed.
       * @enum {string|null}
       */
      last_error:
        | 'http_status'
        | 'timeout'
        | 'connection_refused'
        | 'connection_reset'
        | 'dns'
        | 'tls'
        | 'blocked_address'
        | 'invalid_response'
        | 'auth'
        | 'other'
        | null;
      /** @description Why it is not sent now: a pause, order, or a fault on our side. Waiting uses up no retry. */
      waiting_reason: string | null;
      /** @description The delivery at the front of its ordered endpoint's line, if it waits behind one. */
      waiting_for: string | null;
      /** @description The OpenTelemetry trace of its message and attempts; `null` if tracing was off. */
      trace_id: string | null;
      /**
       * Format: date-time
       * @description When it was requested.
       */
      created_at: string;
      /**
       * Format: date-time
       * @description The time of its last event.
       */
      updated_at: string;
    };
    DeliveryPage: {
      /** @description The items of this page. */
      data: components['schemas']['Delivery'][];
      /** @description Pass it as `cursor` to get the next page; `null` on the last. */
      next_cursor: string | null;
    };
    TestRequest: {
      /**
       * @description The type of the sample. Default: the first that the endpoint wants.
       * @example job.completed
       */
      event?: string;
    };
    NewDeliveryId: {
      /** @description The new delivery. */
      delivery_id: string;
    };
    KafkaHeader: {
      /** @description Its name, which may occur more than once. */
      name: string;
      /** @description Its value in base64. */
      value: string | null;
    };
    RejectedMessage: {
      /** @description Its id. */
      id: string;
      /**
       * @description `open` until an admin redrives or dismisses it, or its account is closed.
       * @enum {string}
       */
      status: 'open' | 'redriven' | 'dismissed';
      /** @description What was wrong with it when it arrived. */
      reason: string;
      /** @description The Kafka topic. */
      topic: string;
      /** @description The Kafka partition. */
      partition: number;
      /** @description The Kafka offset, as text because it has 64 bits. */
      offset: string;
      /** @description Its account, if that could be read. After a redrive, that of its message. */
      account_id: string | null;
      /** @description Its job, if that could be read. */
      job_id: string | null;
      /** @description Its batch, if that could be read. Version 0.1.0 did not keep it. */
      batch_id: string | null;
      /** @description The message that a redrive made of it, or found it to be a duplicate of. */
      message_id: string | null;
      /**
       * @description How much of its value is here. Unless it is `whole`, a redrive needs a `message`.
       * @enum {string}
       */
      kept: 'whole' | 'cut_short' | 'erased';
      /** @description For admins only: the record's first 256 KiB in base64, or `null` once erased. */
      raw?: string | null;
      /** @description With `raw`, for a single record: its message as text to correct and redrive, out of any framing or envelope. A binary CloudEvent is given as a structured one. `null` once erased, and for Avro or Protobuf that could not be decoded. */
      message_text?: string | null;
      /** @description With `raw`: the first 1 KiB of its key in base64. `null` if it had none, or that is not kept. */
      key?: string | null;
      /** @description With `raw`: up to 64 headers of 8 KiB in all. `null` if they are not kept. */
      headers?: components['schemas']['KafkaHeader'][] | null;
      /** @description With `raw`: the key or the headers were over those limits. */
      key_or_headers_cut_short?: boolean;
      /**
       * Format: date-time
       * @description The Kafka record's own time. `null` if it had none, or that is not kept.
       */
      timestamp: string | null;
      /**
       * Format: date-time
       * @description When it was set aside.
       */
      created_at: string;
    };
    RejectedMessagePage: {
      /** @description The items of this page. */
      data: components['schemas']['RejectedMessage'][];
      /** @description Pass it as `cursor` to get the next page; `null` on the last. */
      next_cursor: string | null;
    };
    RejectedSelection: {
      /**
       * Format: date-time
       * @description Created at or after this time. A date alone means midnight UTC.
       */
      since?: string;
      /**
       * Format: date-time
       * @description Created before this time.
       */
      until?: string;
      /** @description Only those from this Kafka topic. */
      topic?: string;
      /**
       * @description Only those of this account.
       * @example acct_42
       */
      account_id?: string;
      /** @description Only those of this job. */
      job_id?: string;
      /** @description Only those of this batch. */
      batch_id?: string;
      /** @description Change nothing, and only answer what would happen, with `as_of`. */
      dry_run?: boolean;
      /**
       * Format: date-time
       * @description From a dry run: act on nothing that it did not count.
       */
      as_of?: string;
      /**
       * @description Only open records are acted on, whether this is given or not.
       * @enum {string}
       */
      status?: 'open';
    };
    RedriveOutcomeCounts: {
      /** @description Redriven, with at least one delivery. */
      accepted: number;
      /** @description Redriven, with nowhere to go. */
      skipped: number;
      /** @description Redriven, but the message was there already. */
      duplicate: number;
      /** @description Rejected again, and still open. */
      rejected: number;
      /** @description Cut short or erased, so not tried, and still open. */
      incomplete: number;
    };
    RedriveCount: {
      /** @description How many open records matched. */
      count: number;
      /** @description What became of them, or would in a dry run. These add up to `count`. */
      outcomes: components['schemas']['RedriveOutcomeCounts'];
      /**
       * Format: date-time
       * @description From a dry run: pass it to the real call.
       */
      as_of?: string;
    };
    DismissCount: {
      /** @description How many records the call dismissed, or would in a dry run. */
      count: number;
      /**
       * Format: date-time
       * @description From a dry run: pass it to the real call.
       */
      as_of?: string;
    };
    RedriveRequest: {
      /** @description The whole message, corrected. If it has no `event`, `timestamp` or `id`, the record's type, time and `id` stand in, as do a CloudEvent's attributes and the account that `KAFKA_ACCOUNT_FROM` finds. Default: the record as it is. */
      message?: {
        [key: string]: unknown;
      };
    };
    RedriveOutcome: {
      /**
       * @description As for a published message. After `rejected` the record is still open.
       * @enum {string}
       */
      status: 'accepted' | 'skipped' | 'duplicate' | 'rejected';
      /** @description Unless it was rejected: the message's id; for a duplicate, that of the first. */
      id?: string;
      /**
       * @description Why it was skipped.
       * @enum {string}
       */
      reason?: 'no_endpoint' | 'not_subscribed' | 'filtered' | 'invalid_webhook_url' | 'account_closed';
      /** @description Unless it was rejected: the deliveries that routing gave it. */
      delivery_ids?: string[];
      /** @description An `ID` or `Timestamp` that was ignored, and why. */
      warnings?: components['schemas']['FieldProblem'][];
      /** @description If it was rejected: each field at fault. */
      errors?: components['schemas']['FieldProblem'][];
    };
    FoundMessages: {
      /** @description The items of this page. */
      data: components['schemas']['Message'][];
      /** @description Pass it as `cursor` to get the next page; `null` on the last. */
      next_cursor: string | null;
      /** @description In a search by id: the matches that are archived, newest first. With `data`, they make up one page. */
      archived?: components['schemas']['ArchivedMessage'][];
      /** @description Why `archived` may lack a match. Left out when all of the archive was searched. */
      archive_gap?: string;
      /** @description The latest rejected Kafka records of the job or batch, if there are any. */
      rejected?: components['schemas']['RejectedMessage'][];
    };
    FailingDestination: {
      /**
       * @description Whose it is.
       * @example acct_42
       */
      account_id: string;
      /** @description `null` for the account's per-request URLs to this origin. */
      endpoint_id: string | null;
      /** @description Its scheme, host and port. */
      origin: string;
      /**
       * Format: date-time
       * @description When the first attempt failed that no success, new URL or enabling has followed.
       */
      failing_since: string;
      /**
       * @description Why the last attempt failed.
       * @enum {string}
       */
      last_error:
        | 'http_status'
        | 'timeout'
        | 'connection_refused'
        | 'connection_reset'
        | 'dns'
        | 'tls'
        | 'blocked_address'
        | 'invalid_response'
        | 'auth'
        | 'other';
      /** @description The same, in words. */
      last_error_message: string;
      /** @description The HTTP status that the last attempt got. */
      last_status_code: number | null;
      /** @description How many deliveries have an attempt to come or in flight. Counting stops at 10000. */
      waiting: number;
      /**
       * Format: date-time
       * @description When the first of them is due, which is in the past once its attempt is near or under way.
       */
      next_attempt_at: string | null;
    };
    FailingDestinationPage: {
      /** @description The items of this page. */
      data: components['schemas']['FailingDestination'][];
      /** @description Pass it as `cursor` to get the next page; `null` on the last. */
      next_cursor: string | null;
    };
    Traffic: {
      /**
       * Format: date-time
       * @description The start of the period counted: the one asked for, rounded down to a minute.
       */
      since: string;
      /**
       * Format: date-time
       * @description The end of the period counted: the one asked for, rounded up to a minute.
       */
      until: string;
      /**
       * @description The step of `series`.
       * @enum {string}
       */
      interval: 'minute' | 'hour' | 'day';
      /** @description How many deliveries were created in the period. */
      total: number;
      /** @description Those deliveries, by their status now. */
      counts: components['schemas']['StatusCounts'];
      /** @description succeeded / (succeeded + failed), from 0 to 1; `null` while there is neither. */
      success_rate: number | null;
      /** @description The attempts that ended in the period, whenever their deliveries were created. */
      attempts: components['schemas']['AttemptCounts'];
      /** @description Of the attempts numbered 1 among `attempts`, the share that succeeded, from 0 to 1; `null` while there is none. */
      first_attempt_success_rate: number | null;
      /** @description Oldest first. In a period of more than 1,000 steps, the empty ones are left out. */
      series: components['schemas']['StatsPoint'][];
    };
    Backlog: {
      /** @description Due now, and waiting for a slot or a rate limit. */
      ready: number;
      /** @description With an attempt under way. */
      in_flight: number;
      /** @description Due later: mostly retries. */
      waiting: number;
      /** @description Due, but their account or endpoint is paused. */
      paused: number;
      /** @description Waiting for their turn at an ordered endpoint. */
      in_line: number;
      /** @description Of `waiting`, those that wait because of a fault on our side. */
      held: number;
      /** @description How long the longest-due delivery has been due. Those paused or in line do not count; 0 if none is due. */
      oldest_due_seconds: number;
    };
    TopicLag: {
      /** @description Its name. */
      topic: string;
      /** @description The records of all its partitions that are not yet taken in. */
      lag: number;
      /** @description Partitions that cannot be read now. Their records are not in `lag`. */
      partitions_without_leader: number;
    };
    KafkaGap: {
      /**
       * Format: date-time
       * @description When it was found.
       */
      detected_at: string;
      /** @description The topic. */
      topic: string;
      /** @description The partition. */
      partition: number;
      /**
       * @description What happened to the records.
       * @enum {string}
       */
      reason: 'records_deleted' | 'topic_recreated' | 'log_truncated';
      /** @description The first offset that is not known to have been read. */
      from_offset: string;
      /** @description The last offset that was lost, if that is known. */
      to_offset: string | null;
    };
    KafkaFigures: {
      /** @description The records that are not yet taken in; `null` if no process has reported on Kafka. */
      lag: number | null;
      /**
       * Format: date-time
       * @description When a process last reported it. Older than a minute means that nothing reads Kafka now.
       */
      measured_at: string | null;
      /** @description The lag of each topic. */
      topics: components['schemas']['TopicLag'][];
      /** @description The newest gaps of the period, newest first. */
      gaps: components['schemas']['KafkaGap'][];
    };
    FailingCause: {
      /**
       * @description Why the last attempt failed.
       * @enum {string}
       */
      last_error:
        | 'http_status'
        | 'timeout'
        | 'connection_refused'
        | 'connection_reset'
        | 'dns'
        | 'tls'
        | 'blocked_address'
        | 'invalid_response'
        | 'auth'
        | 'other';
      /** @description How many destinations fail so. */
      destinations: number;
    };
    FailingAccount: {
      /**
       * @description Its id.
       * @example acct_42
       */
      id: string;
      /** @description Its name, if it has one. */
      name: string | null;
    };
    FailingGroup: {
      /**
       * @description Why the last attempt failed.
       * @enum {string}
       */
      last_error:
        | 'http_status'
        | 'timeout'
        | 'connection_refused'
        | 'connection_reset'
        | 'dns'
        | 'tls'
        | 'blocked_address'
        | 'invalid_response'
        | 'auth'
        | 'other';
      /** @description How many destinations fail so. */
      destinations: number;
      /** @description Their scheme, host and port. */
      origin: string;
      /** @description The HTTP status that their last attempts got. */
      last_status_code: number | null;
      /** @description How many accounts they belong to. */
      accounts: number;
      /** @description Up to 3 of those accounts. */
      first_accounts: components['schemas']['FailingAccount'][];
      /**
       * Format: date-time
       * @description When the first of them began to fail.
       */
      failing_since: string;
      /** @description How many of their deliveries have an attempt to come or in flight. */
      waiting: number;
      /** @description Counting stopped early, to answer in time: there may be more than `waiting`. */
      waiting_capped: boolean;
    };
    FailingSummary: {
      /** @description How many destinations fail. */
      destinations: number;
      /** @description All of them by cause, the commonest first. */
      causes: components['schemas']['FailingCause'][];
      /** @description By origin and cause: the 20 groups with the most waiting. */
      groups: components['schemas']['FailingGroup'][];
    };
    OpenRejected: {
      /** @description How many are neither redriven nor dismissed. */
      open: number;
      /** @description Counting stopped at 10,000: there are more. */
      capped: boolean;
      /**
       * Format: date-time
       * @description When the oldest of them was set aside.
       */
      oldest_at: string | null;
    };
    StuckBatches: {
      /** @description How many batches began before `until` and still wait for items. */
      stuck: number;
      /** @description Counting stopped at 10,000: there are more. */
      capped: boolean;
      /**
       * Format: date-time
       * @description When the oldest of them began.
       */
      oldest_at: string | null;
      /**
       * Format: date-time
       * @description An hour ago. `GET /v1/batches?status=open&until=` lists them with this time.
       */
      until: string;
    };
    CheckpointFigures: {
      /** @description How many events the latest checkpoint covers. */
      size: number;
      /** @description Whether it is signed. */
      signed: boolean;
      /** @description How many events it does not cover yet. */
      lag_events: number;
      /** @description The age of the first of those; 0 if there is none. */
      lag_seconds: number;
    };
    ArchiveFigures: {
      /** @description Whether this process has archiving set up. */
      enabled: boolean;
      /**
       * Format: date-time
       * @description Lists may lack what is older; `null` while nothing is archived.
       */
      archived_before: string | null;
      /** @description How many events the archive holds. */
      events: number;
      /** @description Why the last run of archiving failed; `null` if it did not. */
      problem: string | null;
      /** @description A sentence for each segment that was found missing or altered. */
      damaged: string[];
    };
    OffsetsReadAgain: {
      /** @description The topic. */
      topic: string;
      /** @description The partition. */
      partition: number;
      /** @description The first offset that is read again. */
      from_offset: string;
      /** @description The last offset that had been read. */
      to_offset: string;
    };
    RecordedRollback: {
      /** @description The stream of its events. */
      id: string;
      /**
       * Format: date-time
       * @description When it was recorded.
       */
      detected_at: string;
      /**
       * Format: date-time
       * @description HTTP producers must publish again what they sent from this time on.
       */
      publish_again_since: string;
      /** @description The last position that the lost history is known to have reached. */
      last_position: number | null;
      /** @description The Kafka records that are read again. */
      offsets: components['schemas']['OffsetsReadAgain'][];
      /** @description The accounts that `restored` paused, because a lost change, such as a secret or URL, bears on what they get. */
      paused_accounts: string[];
    };
    Overview: {
      /**
       * Format: date-time
       * @description The service's time when it was read.
       */
      now: string;
      /** @description Deliveries and attempts of all accounts in the period. */
      traffic: components['schemas']['Traffic'];
      /** @description Deliveries with an attempt to come. Counts are exact up to 10,000, and estimates beyond. */
      backlog: components['schemas']['Backlog'];
      /** @description How far intake is behind Kafka, and what it lost. */
      kafka: components['schemas']['KafkaFigures'];
      /** @description The destinations whose last attempt failed. */
      failing: components['schemas']['FailingSummary'];
      /** @description Kafka records that were set aside. */
      rejected: components['schemas']['OpenRejected'];
      /** @description Batches that wait for items. */
      batches: components['schemas']['StuckBatches'];
      /** @description How much of history is sealed against tampering. */
      checkpoint: components['schemas']['CheckpointFigures'];
      /** @description How much of history has left the database. */
      archive: components['schemas']['ArchiveFigures'];
      /** @description The times that the database went back, in the last week or the period. Newest first. */
      rollbacks: components['schemas']['RecordedRollback'][];
    };
    Undelivered: {
      /** @description `null` for messages' own URLs. */
      endpoint_id: string | null;
      /** @description Its scheme, host and port. */
      origin: string;
      /** @description How many messages wait for a retry. */
      waiting: number;
      /** @description How many are owed: they will not arrive unless they are recovered. */
      failed: number;
      /** @description The part of `failed` that came while the endpoint was disabled, and so has no delivery. */
      missed: number;
      /**
       * Format: date-time
       * @description When the oldest of them all was recorded.
       */
      oldest_at: string;
      /** @description The endpoint or the account is paused. */
      paused: boolean;
      /** @description The endpoint is disabled, and must be enabled before anything is recovered. */
      disabled: boolean;
      /**
       * @description Why the newest of them last failed; `null` if it never did.
       * @enum {string|null}
       */
      last_error:
        | 'http_status'
        | 'timeout'
        | 'connection_refused'
        | 'connection_reset'
        | 'dns'
        | 'tls'
        | 'blocked_address'
        | 'invalid_response'
        | 'auth'
        | 'other'
        | null;
      /** @description The same, in words. */
      last_error_message: string | null;
      /** @description The HTTP status that that attempt got. */
      last_status_code: number | null;
    };
    RequestsInFlight: {
      /** @description `null` for messages' own URLs. */
      endpoint_id: string | null;
      /** @description Its scheme, host and port. */
      origin: string;
      /** @description How many requests are under way. */
      count: number;
      /**
       * Format: date-time
       * @description When the first of them began.
       */
      oldest_started_at: string;
    };
    UndeliveredList: {
      /** @description The destinations at which something waits or is owed, the most first. Up to 1000. */
      data: components['schemas']['Undelivered'][];
      /** @description The destinations that have yet to answer a request. Those messages are not in `data`. */
      in_flight: components['schemas']['RequestsInFlight'][];
    };
    UndeliveredScope: {
      /** @description Change nothing, and only answer what would happen, with `as_of`. */
      dry_run?: boolean;
      /**
       * Format: date-time
       * @description From a dry run: act on nothing that it did not count.
       */
      as_of?: string;
      /** @description Only this endpoint. */
      endpoint_id?: string;
      /** @description Only messages' own URLs at this origin. */
      origin?: string;
      /**
       * Format: date-time
       * @description Only messages recorded at or after this time.
       */
      since?: string;
    };
    Recovered: {
      /** @description How many deliveries the call set going, or would in a dry run. */
      count: number;
      /** @description How many of them wait for a pause to end. */
      paused: number;
      /** @description From replay and recover: how many more do not pass their endpoint's filter, if any. */
      filtered?: number;
      /**
       * Format: date-time
       * @description From a dry run: pass it to the real call.
       */
      as_of?: string;
      /** @description How many more were passed over, because their endpoint is disabled. */
      disabled: number;
    };
    Dismissed: {
      /** @description How many messages the call dismissed, or would in a dry run. */
      count: number;
      /**
       * Format: date-time
       * @description From a dry run: pass it to the real call.
       */
      as_of?: string;
    };
    MessageDestination: {
      /** @description `null` for messages' own URLs. */
      endpoint_id: string | null;
      /** @description Its scheme, host and port. */
      origin: string;
      /**
       * @description Where the message stands there. `in_flight`: an attempt is under way, or is the next thing due.
       * @enum {string}
       */
      standing: 'arrived' | 'in_flight' | 'waiting' | 'owed' | 'withdrawn' | 'not_owed';
      /** @description Its newest delivery there; `null` if it was missed. */
      delivery_id: string | null;
      /** @description How often it has arrived there. */
      arrivals: number;
      /**
       * Format: date-time
       * @description When it last did.
       */
      arrived_at: string | null;
    };
    MessageDestinationList: {
      /** @description Each destination that the message was sent to, or that missed it. */
      data: components['schemas']['MessageDestination'][];
    };
    ResendRequest: {
      /** @description The endpoint to send it to, whatever types that wants. */
      endpoint_id: string;
    };
    RecoverRequest: {
      /** @description Change nothing, and only answer what would happen, with `as_of`. */
      dry_run?: boolean;
      /**
       * Format: date-time
       * @description From a dry run: act on nothing that it did not count.
       */
      as_of?: string;
      /**
       * Format: date-time
       * @description Messages recorded at or after this time, even before the endpoint existed. Default: all that is owed.
       */
      since?: string;
    };
    Recovery: {
      /** @description How many deliveries the call set going, or would in a dry run. */
      count: number;
      /** @description How many of them wait for a pause to end. */
      paused: number;
      /** @description From replay and recover: how many more do not pass their endpoint's filter, if any. */
      filtered?: number;
      /**
       * Format: date-time
       * @description From a dry run: pass it to the real call.
       */
      as_of?: string;
      /**
       * Format: date-time
       * @description None of them was recorded before this time. `null` if no time was given and there are none.
       */
      since: string | null;
    };
    ReplayRequest: {
      /** @description Change nothing, and only answer what would happen, with `as_of`. */
      dry_run?: boolean;
      /**
       * Format: date-time
       * @description From a dry run: act on nothing that it did not count.
       */
      as_of?: string;
      /**
       * Format: date-time
       * @description Messages recorded at or after this time. A date alone means midnight UTC.
       */
      since: string;
      /**
       * Format: date-time
       * @description Messages recorded before this time.
       */
      until?: string;
    };
    Count: {
      /** @description How many deliveries the call set going, or would in a dry run. */
      count: number;
      /** @description How many of them wait for a pause to end. */
      paused: number;
      /** @description From replay and recover: how many more do not pass their endpoint's filter, if any. */
      filtered?: number;
      /**
       * Format: date-time
       * @description From a dry run: pass it to the real call.
       */
      as_of?: string;
    };
    RetryFilter: {
      /**
       * Format: date-time
       * @description Created at or after this time. A date alone means midnight UTC.
       */
      since?: string;
      /**
       * Format: date-time
       * @description Created before this time.
       */
      until?: string;
      /** @description Only those to this endpoint. */
      endpoint_id?: string;
      /**
       * @description Only those to saved endpoints, or only those to messages' own URLs.
       * @enum {string}
       */
      destination?: 'endpoint' | 'webhook_url';
      /**
       * @description Only those of this event type.
       * @example job.completed
       */
      event?: string;
      /** @description Change nothing, and only answer what would happen, with `as_of`. */
      dry_run?: boolean;
      /**
       * Format: date-time
       * @description From a dry run: act on nothing that it did not count.
       */
      as_of?: string;
      /**
       * @description Retry those with this status. Default: `failed`.
       * @enum {string}
       */
      status?: 'pending' | 'retrying' | 'succeeded' | 'failed' | 'cancelled';
      /** @description Only those whose last attempt went to this origin. */
      origin?: string;
      /**
       * @description Only those whose last attempt failed for this reason.
       * @enum {string}
       */
      error?:
        | 'http_status'
        | 'timeout'
        | 'connection_refused'
        | 'connection_reset'
        | 'dns'
        | 'tls'
        | 'blocked_address'
        | 'invalid_response'
        | 'auth'
        | 'other';
      /** @description Only those whose last attempt got this HTTP status. */
      status_code?: number;
    };
    CrossAccountRetryFilter: {
      /**
       * Format: date-time
       * @description Created at or after this time. A date alone means midnight UTC.
       */
      since?: string;
      /**
       * Format: date-time
       * @description Created before this time.
       */
      until?: string;
      /** @description Only those to this endpoint. */
      endpoint_id?: string;
      /**
       * @description Only those to saved endpoints, or only those to messages' own URLs.
       * @enum {string}
       */
      destination?: 'endpoint' | 'webhook_url';
      /**
       * @description Only those of this event type.
       * @example job.completed
       */
      event?: string;
      /** @description Change nothing, and only answer what would happen, with `as_of`. */
      dry_run?: boolean;
      /**
       * Format: date-time
       * @description From a dry run: act on nothing that it did not count.
       */
      as_of?: string;
      /**
       * @description Retry those with this status. Default: `failed`.
       * @enum {string}
       */
      status?: 'pending' | 'retrying' | 'succeeded' | 'failed' | 'cancelled';
      /** @description Only those whose last attempt went to this origin. */
      origin?: string;
      /**
       * @description Only those whose last attempt failed for this reason.
       * @enum {string}
       */
      error?:
        | 'http_status'
        | 'timeout'
        | 'connection_refused'
        | 'connection_reset'
        | 'dns'
        | 'tls'
        | 'blocked_address'
        | 'invalid_response'
        | 'auth'
        | 'other';
      /** @description Only those whose last attempt got this HTTP status. */
      status_code?: number;
      /** @description `origin`, `error` and `status_code` choose failing destinations, as in their list, and not deliveries. */
      by_destination?: boolean;
    };
    AuditEvent: {
      /** @description Counts 1, 2, 3 … without gaps, in the order of commit. */
      position: number;
      /** @description What the event is about: a delivery's id, for example. */
      stream: string;
      /** @description Its place in that stream, from 1. */
      version: number;
      /**
       * @description What happened.
       * @example AttemptFailed
       */
      type: string;
      /** @description The account that it concerns. */
      account_id: string | null;
      /**
       * Format: date-time
       * @description When it happened. Within a stream, this never goes backwards.
       */
      occurred_at: string;
      /** @description `system`, `kafka` or the id of a key. */
      actor: string;
      /** @description Depends on `type`. It holds digests of payloads and URLs, never the things themselves. */
      data: {
        [key: string]: unknown;
      };
      /** @description The RFC 6962 leaf hash of the fields above, in base64. */
      leaf_hash: string;
    };
    AuditEventPage: {
      /** @description The items of this page. */
      data: components['schemas']['AuditEvent'][];
      /** @description Pass it as `cursor` to get the next page; `null` on the last. */
      next_cursor: string | null;
    };
    DeliveryState: {
      /** @description The delivery's id. */
      id: string;
      /** @description How many events were folded. */
      version: number;
      /** @description Its account. */
      account_id: string;
      /** @description Its message. */
      message_id: string;
      /** @description The message's event type. */
      event: string;
      /** @description The message's job. */
      job_id: string | null;
      /** @description The message's batch. */
      batch_id: string | null;
      /** @description `null` when the message named its own URL. */
      endpoint_id: string | null;
      /** @description Where the last attempt went, or the first will go. */
      origin: string;
      /**
       * @description Its status at that point.
       * @enum {string}
       */
      status: 'pending' | 'retrying' | 'succeeded' | 'failed' | 'cancelled';
      /** @description How many attempts had ended. */
      attempt_count: number;
      /**
       * Format: date-time
       * @description When the next automatic attempt was due.
       */
      next_attempt_at: string | null;
      /**
       * Format: date-time
       * @description When a manual retry was asked for that had not ended yet.
       */
      retry_requested_at: string | null;
      /** @description The answer to the last attempt. */
      last_status_code: number | null;
      /**
       * @description Why the last attempt failed.
       * @enum {string|null}
       */
      last_error:
        | 'http_status'
        | 'timeout'
        | 'connection_refused'
        | 'connection_reset'
        | 'dns'
        | 'tls'
        | 'blocked_address'
        | 'invalid_response'
        | 'auth'
        | 'other'
        | null;
      /**
       * Format: date-time
       * @description The time of the first event.
       */
      created_at: string;
      /**
       * Format: date-time
       * @description The time of the last event folded.
       */
      updated_at: string;
    };
    DeliveryHistory: {
      /** @description The fold of `events`. */
      state: components['schemas']['DeliveryState'];
      /** @description Oldest first. */
      events: components['schemas']['AuditEvent'][];
    };
    Checkpoint: {
      /** @description It covers the events from 1 to this position. */
      size: number;
      /** @description The RFC 6962 Merkle root over them, in base64. */
      root: string;
      /** @description The same as a C2SP signed note. */
      note: string;
      /** @description The Ed25519 key that signed, in base64. Verify with a copy that you got another way. */
      public_key: string | null;
    };
    InclusionProof: {
      /** @description The event's position. Its leaf index is one less. */
      position: number;
      /** @description The number of events in the tree. */
      size: number;
      /** @description The event's hash in the tree, in base64. */
      leaf_hash: string;
      /** @description The tree's root, in base64. */
      root: string;
      /** @description The audit path of RFC 6962, section 2.1.1, in base64. */
      hashes: string[];
    };
    ConsistencyProof: {
      /** @description The number of events in the older tree. */
      from: number;
      /** @description The number of events in the newer tree. */
      to: number;
      /** @description The newer tree's root, in base64. */
      root: string;
      /** @description The proof of RFC 6962, section 2.1.2, in base64. */
      hashes: string[];
    };
    StatementStep: {
      /** @description To be appended to the `note` of the export's checkpoint; `null` until the last step. */
      line: string | null;
      /** @description Pass it as `cursor`, with the same other parameters; `null` on the last step. */
      next_cursor: string | null;
    };
    ExportPage: {
      /** @description Lines of the export, to be written exactly as they are. */
      lines: string[];
      /** @description Pass it as `cursor` to get the next page; `null` on the last. */
      next_cursor: string | null;
    };
    ArchiveInfo: {
      /**
       * Format: date-time
       * @description Lists may lack what is older; `null` while nothing is archived.
       */
      archived_before: string | null;
    };
    ReceiptOptions: {
      /** @description Whether witnesses are set, so that a receipt can be asked for as `witnessed`. */
      witnessed: boolean;
    };
    ProvedEvent: {
      /** @description The event, as the exact JSON text that was hashed into the tree. */
      leaf: string;
      /** @description Its RFC 6962 audit path to the checkpoint's root, in base64. */
      proof: string[];
    };
    Receipt: {
      /**
       * @description Says what kind of file this is.
       * @enum {string}
       */
      format: 'pdfrelay-webhooks/receipt/v1';
      /** @description The delivery's events, from its first. */
      events: components['schemas']['ProvedEvent'][];
      /** @description The body, exactly as it is sent. `null` once it is erased. */
      body: string | null;
      /** @description The signed checkpoint that the proofs lead to. The last line of its note is the statement. */
      checkpoint: components['schemas']['Checkpoint'];
    };
    FeedMessage: {
      /** @description The message's id. */
      id: string;
      /**
       * @description Its event type.
       * @example job.completed
       */
      event: string;
      /**
       * @description As in a webhook's body: in UTC, in whole seconds.
       * @example 2025-01-15T10:30:02Z
       */
      timestamp: string;
      /** @description As in a webhook's body; `null` once erased. */
      data: {
        [key: string]: unknown;
      } | null;
    };
    FeedPage: {
      /** @description Oldest first. Only an empty list means that there is nothing more. */
      data: components['schemas']['FeedMessage'][];
      /** @description Pass it as `after` in the next call. Never `null`. */
      next_cursor: string;
    };
    Problem: {
      /** @description Always `about:blank`: the status says what kind of problem it is. */
      type: string;
      /** @description The name of the status. */
      title: string;
      /** @description The HTTP status. */
      status: number;
      /** @description The cause, and the way out. */
      detail: string;
      /** @description For invalid input: each field at fault. */
      errors?: components['schemas']['FieldProblem'][];
      /**
       * @description For a key that does not work: why.
       * @enum {string}
       */
      reason?: 'malformed' | 'unknown' | 'expired' | 'revoked' | 'account_closed';
    };
    /**
     * @description A message as a structured CloudEvent. In binary mode the body is `data`, as `application/json`, and each other attribute is a header: `ce-type` over HTTP, `ce_type` on Kafka.
     * @example {
     *       "specversion": "1.0",
     *       "type": "com.pdfrelay.job.completed",
     *       "source": "/converter",
     *       "id": "9d1c7a52",
     *       "accountid": "acct_42",
     *       "data": {
     *         "job_id": "job_7c1e5b90d2f4"
     *       }
     *     }
     */
    CloudEvent: {
      /** @description Marks the value as a CloudEvent: `1.0`. */
      specversion: string;
      /** @description The event type, after any dotted prefix. */
      type: string;
      /** @description Together with `id`, it tells repeats apart. */
      source: string;
      /** @description Together with `source`, it tells repeats apart. */
      id: string;
      /** @description As a message's `timestamp`. */
      time?: string;
      /** @description As a message's `account_id`. */
      accountid: string;
      /** @description As a message's `webhook_url`. */
      webhookurl?: string;
      /** @description As a message's `batch_size`. */
      batchsize?: number;
      /** @description As a message's `item_events`. */
      itemevents?: boolean;
      /** @description As a message's `data`, with its type's ids. */
      data: {
        [key: string]: unknown;
      };
    };
  };
  responses: {
    /** @description The input is invalid: `errors` names each field and its rule. */
    InvalidInput: {
      headers: {
        [name: string]: unknown;
      };
      content: {
        'application/problem+json': components['schemas']['Problem'];
      };
    };
    /** @description The key is missing, unknown, revoked or expired. */
    Unauthorized: {
      headers: {
        [name: string]: unknown;
      };
      content: {
        'application/problem+json': components['schemas']['Problem'];
      };
    };
    /** @description The key's role may not do this. */
    Forbidden: {
      headers: {
        [name: string]: unknown;
      };
      content: {
        'application/problem+json': components['schemas']['Problem'];
      };
    };
    /** @description It does not exist, or it is another account's. */
    NotFound: {
      headers: {
        [name: string]: unknown;
      };
      content: {
        'application/problem+json': components['schemas']['Problem'];
      };
    };
    /** @description It was archived. `detail` says where its history is. */
    Archived: {
      headers: {
        [name: string]: unknown;
      };
      content: {
        'application/problem+json': components['schemas']['Problem'];
      };
    };
    /** @description The body is too large. */
    TooLarge: {
      headers: {
        [name: string]: unknown;
      };
      content: {
        'application/problem+json': components['schemas']['Problem'];
      };
    };
    /** @description The body lacks `Content-Type: application/json`. */
    NotJson: {
      headers: {
        [name: string]: unknown;
      };
      content: {
        'application/problem+json': components['schemas']['Problem'];
      };
    };
    /** @description The account has 200 calls waiting. Nothing was done: try again after `Retry-After` seconds. */
    TooManyCalls: {
      headers: {
        [name: string]: unknown;
      };
      content: {
        'application/problem+json': components['schemas']['Problem'];
      };
    };
    /** @description The database is away or the service is busy. Try again after `Retry-After` seconds. */
    Unavailable: {
      headers: {
        [name: string]: unknown;
      };
      content: {
        'application/problem+json': components['schemas']['Problem'];
      };
    };
    /** @description Any other failure, such as a request that takes too long to arrive. */
    OtherProblem: {
      headers: {
        [name: string]: unknown;
      };
      content: {
        'application/problem+json': components['schemas']['Problem'];
      };
    };
  };
  parameters: {
    /** @description HMAC-SHA256 of the body in lowercase hex, keyed with the account's whole secret. */
    'X-PdfRelay-Signature': string;
    /** @description The event type. */
    'X-PdfRelay-Event': string;
    /** @description The message's id. */
    'X-PdfRelay-Message': string;
    /** @description The same for one message to one destination, whatever sends it: use it to drop repeats. */
    'X-PdfRelay-Dedup-Key': string;
    /** @description The attempt's number, from 1. */
    'X-PdfRelay-Attempt': string;
    /** @description The delivery's id, the same on every attempt: use it to drop repeats. */
    'webhook-id': string;
    /** @description The attempt's time, in Unix seconds. */
    'webhook-timestamp': string;
    /** @description The Standard Webhooks signature; two of them, separated by a space, during a rotation. */
    'webhook-signature': string;
  };
  requestBodies: never;
  headers: never;
  pathItems: never;
}
export type $defs = Record<string, never>;
export interface operations {
  getLiveness: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Done. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Health'];
        };
      };
    };
  };
  getReadiness: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Done. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Health'];
        };
      };
      /** @description A part is down. */
      503: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Health'];
        };
      };
    };
  };
  getMetrics: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description In Prometheus's text format. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'text/plain': string;
        };
      };
      400: components['responses']['InvalidInput'];
      401: components['responses']['Unauthorized'];
      403: components['responses']['Forbidden'];
      503: components['responses']['Unavailable'];
      default: components['responses']['OtherProblem'];
    };
  };
  listAccounts: {
    parameters: {
      query?: {
        /** @description The most items to return. Default: 50. */
        limit?: number;
        /** @description The `next_cursor` of the page before. */
        cursor?: string;
        /** @description Any part of an id or a name, in any case. */
        q?: string;
      };
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Done. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['AccountPage'];
        };
      };
      400: components['responses']['InvalidInput'];
      401: components['responses']['Unauthorized'];
      403: components['responses']['Forbidden'];
      503: components['responses']['Unavailable'];
      default: components['responses']['OtherProblem'];
    };
  };
  getAccount: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        /** @description pdfRelay's id for the customer. */
        account_id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Done. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Account'];
        };
      };
      400: components['responses']['InvalidInput'];
      401: components['responses']['Unauthorized'];
      403: components['responses']['Forbidden'];
      404: components['responses']['NotFound'];
      429: components['responses']['TooManyCalls'];
      503: components['responses']['Unavailable'];
      default: components['responses']['OtherProblem'];
    };
  };
  putAccount: {
    parameters: {
      query?: never;
      header?: {
        /** @description `*` creates the account only if it is new. */
        'If-None-Match'?: string;
        /** @description Makes the call safe to repeat. For 24 hours, the same caller, key, path and body get the first answer, with the header `Idempotent-Replayed: true`. A 412, 429 or 5xx is not kept. Use a random value, such as a UUID, for each action. */
        'Idempotency-Key'?: string;
      };
      path: {
        /** @description pdfRelay's id for the customer. */
        account_id: string;
      };
      cookie?: never;
    };
    requestBody?: {
      content: {
        'application/json': components['schemas']['AccountChanges'];
      };
    };
    responses: {
      /** @description Done. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['SavedAccount'];
        };
      };
      /** @description The account is new. */
      201: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['SavedAccount'];
        };
      };
      400: components['responses']['InvalidInput'];
      401: components['responses']['Unauthorized'];
      403: components['responses']['Forbidden'];
      404: components['responses']['NotFound'];
      /** @description The account has another secret, or is closed. With `Retry-After`: the first call with this `Idempotency-Key` is still running. */
      409: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      /** @description The answer to this `Idempotency-Key` has been erased. Nothing was done. */
      410: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      /** @description The account exists, and `If-None-Match` is `*`. */
      412: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      413: components['responses']['TooLarge'];
      415: components['responses']['NotJson'];
      /** @description This `Idempotency-Key` was used with another path or body. */
      422: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      429: components['responses']['TooManyCalls'];
      503: components['responses']['Unavailable'];
      default: components['responses']['OtherProblem'];
    };
  };
  closeAccount: {
    parameters: {
      query?: never;
      header?: {
        /** @description Makes the call safe to repeat. For 24 hours, the same caller, key, path and body get the first answer, with the header `Idempotent-Replayed: true`. A 412, 429 or 5xx is not kept. Use a random value, such as a UUID, for each action. */
        'Idempotency-Key'?: string;
      };
      path: {
        /** @description pdfRelay's id for the customer. */
        account_id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Done. */
      204: {
        headers: {
          [name: string]: unknown;
        };
        content?: never;
      };
      400: components['responses']['InvalidInput'];
      401: components['responses']['Unauthorized'];
      403: components['responses']['Forbidden'];
      404: components['responses']['NotFound'];
      /** @description With `Retry-After`: the first call with this `Idempotency-Key` is still running. */
      409: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      /** @description The answer to this `Idempotency-Key` has been erased. Nothing was done. */
      410: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      413: components['responses']['TooLarge'];
      415: components['responses']['NotJson'];
      /** @description This `Idempotency-Key` was used with another path or body. */
      422: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      503: components['responses']['Unavailable'];
      default: components['responses']['OtherProblem'];
    };
  };
  getBatch: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        /** @description pdfRelay's id for the customer. */
        account_id: string;
        /** @description The id of what the path names just before it. */
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Done. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Batch'];
        };
      };
      400: components['responses']['InvalidInput'];
      401: components['responses']['Unauthorized'];
      403: components['responses']['Forbidden'];
      404: components['responses']['NotFound'];
      429: components['responses']['TooManyCalls'];
      503: components['responses']['Unavailable'];
      default: components['responses']['OtherProblem'];
    };
  };
  completeBatch: {
    parameters: {
      query?: never;
      header?: {
        /** @description Makes the call safe to repeat. For 24 hours, the same caller, key, path and body get the first answer, with the header `Idempotent-Replayed: true`. A 412, 429 or 5xx is not kept. Use a random value, such as a UUID, for each action. */
        'Idempotency-Key'?: string;
      };
      path: {
        /** @description pdfRelay's id for the customer. */
        account_id: string;
        /** @description The id of what the path names just before it. */
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Recorded; it happens next. */
      202: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Outcome'];
        };
      };
      400: components['responses']['InvalidInput'];
      401: components['responses']['Unauthorized'];
      403: components['responses']['Forbidden'];
      404: components['responses']['NotFound'];
      /** @description With `Retry-After`: the first call with this `Idempotency-Key` is still running. */
      409: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      /** @description The answer to this `Idempotency-Key` has been erased. Nothing was done. */
      410: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      413: components['responses']['TooLarge'];
      415: components['responses']['NotJson'];
      /** @description This `Idempotency-Key` was used with another path or body. */
      422: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      503: components['responses']['Unavailable'];
      default: components['responses']['OtherProblem'];
    };
  };
  createDashboardLink: {
    parameters: {
      query?: never;
      header?: {
        /** @description Makes the call safe to repeat. For 24 hours, the same caller, key, path and body get the first answer, with the header `Idempotent-Replayed: true`. A 412, 429 or 5xx is not kept. Use a random value, such as a UUID, for each action. */
        'Idempotency-Key'?: string;
      };
      path: {
        /** @description pdfRelay's id for the customer. */
        account_id: string;
      };
      cookie?: never;
    };
    requestBody?: {
      content: {
        'application/json': components['schemas']['NewDashboardLink'];
      };
    };
    responses: {
      /** @description Done. */
      201: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['DashboardLink'];
        };
      };
      400: components['responses']['InvalidInput'];
      401: components['responses']['Unauthorized'];
      403: components['responses']['Forbidden'];
      404: components['responses']['NotFound'];
      /** @description The account is closed. With `Retry-After`: the first call with this `Idempotency-Key` is still running. */
      409: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      /** @description The answer to this `Idempotency-Key` has been erased. Nothing was done. */
      410: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      413: components['responses']['TooLarge'];
      415: components['responses']['NotJson'];
      /** @description This `Idempotency-Key` was used with another path or body. */
      422: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      429: components['responses']['TooManyCalls'];
      503: components['responses']['Unavailable'];
      default: components['responses']['OtherProblem'];
    };
  };
  listDeliveries: {
    parameters: {
      query?: {
        /** @description Created at or after this time. A date alone means midnight UTC. */
        since?: string;
        /** @description Created before this time. */
        until?: string;
        /** @description Only those to this endpoint. */
        endpoint_id?: string;
        /** @description Only those to saved endpoints, or only those to messages' own URLs. */
        destination?: 'endpoint' | 'webhook_url';
        /** @description Only those of this event type. */
        event?: string;
        /** @description The most items to return. Default: 50. */
        limit?: number;
        /** @description The `next_cursor` of the page before. */
        cursor?: string;
        /** @description Only those with this status. */
        status?: 'pending' | 'retrying' | 'succeeded' | 'failed' | 'cancelled';
        /** @description Only those that `GET …/undelivered` counts. */
        undelivered?: 'true';
        /** @description With `undelivered`: only those to messages' own URLs at this origin. */
        origin?: string;
        /** @description Only those of this message. */
        message_id?: string;
        /** @description Only those of this job. */
        job_id?: string;
        /** @description Only those of this batch and its items. */
        batch_id?: string;
      };
      header?: never;
      path: {
        /** @description pdfRelay's id for the customer. */
        account_id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Done. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['DeliveryPage'];
        };
      };
      400: components['responses']['InvalidInput'];
      401: components['responses']['Unauthorized'];
      403: components['responses']['Forbidden'];
      404: components['responses']['NotFound'];
      429: components['responses']['TooManyCalls'];
      503: components['responses']['Unavailable'];
      default: components['responses']['OtherProblem'];
    };
  };
  retryDeliveries: {
    parameters: {
      query?: never;
      header?: {
        /** @description Makes the call safe to repeat. For 24 hours, the same caller, key, path and body get the first answer, with the header `Idempotent-Replayed: true`. A 412, 429 or 5xx is not kept. Use a random value, such as a UUID, for each action. */
        'Idempotency-Key'?: string;
      };
      path: {
        /** @description pdfRelay's id for the customer. */
        account_id: string;
      };
      cookie?: never;
    };
    requestBody?: {
      content: {
        'application/json': components['schemas']['RetryFilter'];
      };
    };
    responses: {
      /** @description Recorded; it happens next. */
      202: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Count'];
        };
      };
      400: components['responses']['InvalidInput'];
      401: components['responses']['Unauthorized'];
      403: components['responses']['Forbidden'];
      404: components['responses']['NotFound'];
      /** @description The endpoint named is disabled. With `Retry-After`: the first call with this `Idempotency-Key` is still running. */
      409: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      /** @description The answer to this `Idempotency-Key` has been erased. Nothing was done. */
      410: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      413: components['responses']['TooLarge'];
      415: components['responses']['NotJson'];
      /** @description This `Idempotency-Key` was used with another path or body. */
      422: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      429: components['responses']['TooManyCalls'];
      503: components['responses']['Unavailable'];
      default: components['responses']['OtherProblem'];
    };
  };
  getDelivery: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        /** @description pdfRelay's id for the customer. */
        account_id: string;
        /** @description The id of what the path names just before it. */
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Done. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['DeliveryDetail'];
        };
      };
      400: components['responses']['InvalidInput'];
      401: components['responses']['Unauthorized'];
      403: components['responses']['Forbidden'];
      404: components['responses']['NotFound'];
      410: components['responses']['Archived'];
      429: components['responses']['TooManyCalls'];
      503: components['responses']['Unavailable'];
      default: components['responses']['OtherProblem'];
    };
  };
  cancelDelivery: {
    parameters: {
      query?: never;
      header?: {
        /** @description Makes the call safe to repeat. For 24 hours, the same caller, key, path and body get the first answer, with the header `Idempotent-Replayed: true`. A 412, 429 or 5xx is not kept. Use a random value, such as a UUID, for each action. */
        'Idempotency-Key'?: string;
      };
      path: {
        /** @description pdfRelay's id for the customer. */
        account_id: string;
        /** @description The id of what the path names just before it. */
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Recorded; it happens next. */
      202: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['DeliveryDetail'];
        };
      };
      400: components['responses']['InvalidInput'];
      401: components['responses']['Unauthorized'];
      403: components['responses']['Forbidden'];
      404: components['responses']['NotFound'];
      /** @description It is finished, and no manual retry is due. With `Retry-After`: the first call with this `Idempotency-Key` is still running. */
      409: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      /** @description The answer to this `Idempotency-Key` has been erased. Nothing was done. */
      410: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      413: components['responses']['TooLarge'];
      415: components['responses']['NotJson'];
      /** @description This `Idempotency-Key` was used with another path or body. */
      422: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      429: components['responses']['TooManyCalls'];
      503: components['responses']['Unavailable'];
      default: components['responses']['OtherProblem'];
    };
  };
  getReceipt: {
    parameters: {
      query?: {
        /** @description Use the latest checkpoint that a witness has cosigned, which may be older. */
        witnessed?: boolean;
      };
      header?: never;
      path: {
        /** @description pdfRelay's id for the customer. */
        account_id: string;
        /** @description The id of what the path names just before it. */
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Done. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Receipt'];
        };
      };
      400: components['responses']['InvalidInput'];
      401: components['responses']['Unauthorized'];
      403: components['responses']['Forbidden'];
      404: components['responses']['NotFound'];
      /** @description With `witnessed`: no cosigned checkpoint covers the delivery. */
      409: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      410: components['responses']['Archived'];
      429: components['responses']['TooManyCalls'];
      503: components['responses']['Unavailable'];
      default: components['responses']['OtherProblem'];
    };
  };
  retryDelivery: {
    parameters: {
      query?: never;
      header?: {
        /** @description Makes the call safe to repeat. For 24 hours, the same caller, key, path and body get the first answer, with the header `Idempotent-Replayed: true`. A 412, 429 or 5xx is not kept. Use a random value, such as a UUID, for each action. */
        'Idempotency-Key'?: string;
      };
      path: {
        /** @description pdfRelay's id for the customer. */
        account_id: string;
        /** @description The id of what the path names just before it. */
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Recorded; it happens next. */
      202: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['DeliveryDetail'];
        };
      };
      400: components['responses']['InvalidInput'];
      401: components['responses']['Unauthorized'];
      403: components['responses']['Forbidden'];
      404: components['responses']['NotFound'];
      /** @description Its endpoint is disabled or deleted, its payload is erased, or its account is closed. With `Retry-After`: the first call with this `Idempotency-Key` is still running. */
      409: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      /** @description The answer to this `Idempotency-Key` has been erased. Nothing was done. */
      410: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      413: components['responses']['TooLarge'];
      415: components['responses']['NotJson'];
      /** @description This `Idempotency-Key` was used with another path or body. */
      422: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      429: components['responses']['TooManyCalls'];
      503: components['responses']['Unavailable'];
      default: components['responses']['OtherProblem'];
    };
  };
  listEndpoints: {
    parameters: {
      query?: {
        /** @description The most items to return. Default: 50. */
        limit?: number;
        /** @description The `next_cursor` of the page before. */
        cursor?: string;
      };
      header?: never;
      path: {
        /** @description pdfRelay's id for the customer. */
        account_id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Done. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['EndpointPage'];
        };
      };
      400: components['responses']['InvalidInput'];
      401: components['responses']['Unauthorized'];
      403: components['responses']['Forbidden'];
      404: components['responses']['NotFound'];
      429: components['responses']['TooManyCalls'];
      503: components['responses']['Unavailable'];
      default: components['responses']['OtherProblem'];
    };
  };
  createEndpoint: {
    parameters: {
      query?: never;
      header?: {
        /** @description Makes the call safe to repeat. For 24 hours, the same caller, key, path and body get the first answer, with the header `Idempotent-Replayed: true`. A 412, 429 or 5xx is not kept. Use a random value, such as a UUID, for each action. */
        'Idempotency-Key'?: string;
      };
      path: {
        /** @description pdfRelay's id for the customer. */
        account_id: string;
      };
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['NewEndpoint'];
      };
    };
    responses: {
      /** @description Done. */
      201: {
        headers: {
          /** @description Stands for this state, in `If-Match`. */
          ETag?: string;
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['SavedEndpoint'];
        };
      };
      400: components['responses']['InvalidInput'];
      401: components['responses']['Unauthorized'];
      403: components['responses']['Forbidden'];
      404: components['responses']['NotFound'];
      /** @description The account already has 50, or is closed. With `Retry-After`: the first call with this `Idempotency-Key` is still running. */
      409: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      /** @description The answer to this `Idempotency-Key` has been erased. Nothing was done. */
      410: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      413: components['responses']['TooLarge'];
      415: components['responses']['NotJson'];
      /** @description This `Idempotency-Key` was used with another path or body. */
      422: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      429: components['responses']['TooManyCalls'];
      503: components['responses']['Unavailable'];
      default: components['responses']['OtherProblem'];
    };
  };
  previewEndpoint: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        /** @description pdfRelay's id for the customer. */
        account_id: string;
      };
      cookie?: never;
    };
    requestBody?: {
      content: {
        'application/json': components['schemas']['PreviewRequest'];
      };
    };
    responses: {
      /** @description Done. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Preview'];
        };
      };
      400: components['responses']['InvalidInput'];
      401: components['responses']['Unauthorized'];
      403: components['responses']['Forbidden'];
      404: components['responses']['NotFound'];
      413: components['responses']['TooLarge'];
      415: components['responses']['NotJson'];
      429: components['responses']['TooManyCalls'];
      503: components['responses']['Unavailable'];
      default: components['responses']['OtherProblem'];
    };
  };
  getEndpoint: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        /** @description pdfRelay's id for the customer. */
        account_id: string;
        /** @description The id of what the path names just before it. */
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Done. */
      200: {
        headers: {
          /** @description Stands for this state, in `If-Match`. */
          ETag?: string;
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Endpoint'];
        };
      };
      400: components['responses']['InvalidInput'];
      401: components['responses']['Unauthorized'];
      403: components['responses']['Forbidden'];
      404: components['responses']['NotFound'];
      429: components['responses']['TooManyCalls'];
      503: components['responses']['Unavailable'];
      default: components['responses']['OtherProblem'];
    };
  };
  deleteEndpoint: {
    parameters: {
      query?: never;
      header?: {
        /** @description Do it only if this is still the `ETag`. */
        'If-Match'?: string;
        /** @description Makes the call safe to repeat. For 24 hours, the same caller, key, path and body get the first answer, with the header `Idempotent-Replayed: true`. A 412, 429 or 5xx is not kept. Use a random value, such as a UUID, for each action. */
        'Idempotency-Key'?: string;
      };
      path: {
        /** @description pdfRelay's id for the customer. */
        account_id: string;
        /** @description The id of what the path names just before it. */
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Done. */
      204: {
        headers: {
          [name: string]: unknown;
        };
        content?: never;
      };
      400: components['responses']['InvalidInput'];
      401: components['responses']['Unauthorized'];
      403: components['responses']['Forbidden'];
      404: components['responses']['NotFound'];
      /** @description With `Retry-After`: the first call with this `Idempotency-Key` is still running. */
      409: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      /** @description The answer to this `Idempotency-Key` has been erased. Nothing was done. */
      410: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      /** @description It has changed since the `ETag` in `If-Match` was read. */
      412: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      413: components['responses']['TooLarge'];
      415: components['responses']['NotJson'];
      /** @description This `Idempotency-Key` was used with another path or body. */
      422: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      429: components['responses']['TooManyCalls'];
      503: components['responses']['Unavailable'];
      default: components['responses']['OtherProblem'];
    };
  };
  updateEndpoint: {
    parameters: {
      query?: never;
      header?: {
        /** @description Do it only if this is still the `ETag`. */
        'If-Match'?: string;
        /** @description Makes the call safe to repeat. For 24 hours, the same caller, key, path and body get the first answer, with the header `Idempotent-Replayed: true`. A 412, 429 or 5xx is not kept. Use a random value, such as a UUID, for each action. */
        'Idempotency-Key'?: string;
      };
      path: {
        /** @description pdfRelay's id for the customer. */
        account_id: string;
        /** @description The id of what the path names just before it. */
        id: string;
      };
      cookie?: never;
    };
    requestBody?: {
      content: {
        'application/json': components['schemas']['EndpointChanges'];
      };
    };
    responses: {
      /** @description Done. */
      200: {
        headers: {
          /** @description Stands for this state, in `If-Match`. */
          ETag?: string;
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['SavedEndpoint'];
        };
      };
      400: components['responses']['InvalidInput'];
      401: components['responses']['Unauthorized'];
      403: components['responses']['Forbidden'];
      404: components['responses']['NotFound'];
      /** @description With `Retry-After`: the first call with this `Idempotency-Key` is still running. */
      409: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      /** @description The answer to this `Idempotency-Key` has been erased. Nothing was done. */
      410: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      /** @description It has changed since the `ETag` in `If-Match` was read. */
      412: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      413: components['responses']['TooLarge'];
      415: components['responses']['NotJson'];
      /** @description This `Idempotency-Key` was used with another path or body. */
      422: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      429: components['responses']['TooManyCalls'];
      503: components['responses']['Unavailable'];
      default: components['responses']['OtherProblem'];
    };
  };
  pauseEndpoint: {
    parameters: {
      query?: never;
      header?: {
        /** @description With `*`: only if there is no pause yet. */
        'If-None-Match'?: string;
        /** @description Makes the call safe to repeat. For 24 hours, the same caller, key, path and body get the first answer, with the header `Idempotent-Replayed: true`. A 412, 429 or 5xx is not kept. Use a random value, such as a UUID, for each action. */
        'Idempotency-Key'?: string;
      };
      path: {
        /** @description pdfRelay's id for the customer. */
        account_id: string;
        /** @description The id of what the path names just before it. */
        id: string;
      };
      cookie?: never;
    };
    requestBody?: {
      content: {
        'application/json': components['schemas']['Pause'];
      };
    };
    responses: {
      /** @description Done. */
      200: {
        headers: {
          /** @description Stands for this state, in `If-Match`. */
          ETag?: string;
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Endpoint'];
        };
      };
      400: components['responses']['InvalidInput'];
      401: components['responses']['Unauthorized'];
      403: components['responses']['Forbidden'];
      404: components['responses']['NotFound'];
      /** @description With `Retry-After`: the first call with this `Idempotency-Key` is still running. */
      409: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      /** @description The answer to this `Idempotency-Key` has been erased. Nothing was done. */
      410: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      /** @description The condition in `If-Match` or `If-None-Match` does not hold. */
      412: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      413: components['responses']['TooLarge'];
      415: components['responses']['NotJson'];
      /** @description This `Idempotency-Key` was used with another path or body. */
      422: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      429: components['responses']['TooManyCalls'];
      503: components['responses']['Unavailable'];
      default: components['responses']['OtherProblem'];
    };
  };
  recoverEndpoint: {
    parameters: {
      query?: never;
      header?: {
        /** @description Makes the call safe to repeat. For 24 hours, the same caller, key, path and body get the first answer, with the header `Idempotent-Replayed: true`. A 412, 429 or 5xx is not kept. Use a random value, such as a UUID, for each action. */
        'Idempotency-Key'?: string;
      };
      path: {
        /** @description pdfRelay's id for the customer. */
        account_id: string;
        /** @description The id of what the path names just before it. */
        id: string;
      };
      cookie?: never;
    };
    requestBody?: {
      content: {
        'application/json': components['schemas']['RecoverRequest'];
      };
    };
    responses: {
      /** @description Recorded; it happens next. */
      202: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Recovery'];
        };
      };
      400: components['responses']['InvalidInput'];
      401: components['responses']['Unauthorized'];
      403: components['responses']['Forbidden'];
      404: components['responses']['NotFound'];
      /** @description The endpoint is disabled, and this is not a dry run. With `Retry-After`: the first call with this `Idempotency-Key` is still running. */
      409: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      /** @description The answer to this `Idempotency-Key` has been erased. Nothing was done. */
      410: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      413: components['responses']['TooLarge'];
      415: components['responses']['NotJson'];
      /** @description This `Idempotency-Key` was used with another path or body. */
      422: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      429: components['responses']['TooManyCalls'];
      503: components['responses']['Unavailable'];
      default: components['responses']['OtherProblem'];
    };
  };
  replayEndpoint: {
    parameters: {
      query?: never;
      header?: {
        /** @description Makes the call safe to repeat. For 24 hours, the same caller, key, path and body get the first answer, with the header `Idempotent-Replayed: true`. A 412, 429 or 5xx is not kept. Use a random value, such as a UUID, for each action. */
        'Idempotency-Key'?: string;
      };
      path: {
        /** @description pdfRelay's id for the customer. */
        account_id: string;
        /** @description The id of what the path names just before it. */
        id: string;
      };
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['ReplayRequest'];
      };
    };
    responses: {
      /** @description Recorded; it happens next. */
      202: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Count'];
        };
      };
      400: components['responses']['InvalidInput'];
      401: components['responses']['Unauthorized'];
      403: components['responses']['Forbidden'];
      404: components['responses']['NotFound'];
      /** @description The endpoint is disabled, or the account is closed. With `Retry-After`: the first call with this `Idempotency-Key` is still running. */
      409: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      /** @description The answer to this `Idempotency-Key` has been erased. Nothing was done. */
      410: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      413: components['responses']['TooLarge'];
      415: components['responses']['NotJson'];
      /** @description This `Idempotency-Key` was used with another path or body. */
      422: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      429: components['responses']['TooManyCalls'];
      503: components['responses']['Unavailable'];
      default: components['responses']['OtherProblem'];
    };
  };
  resumeEndpoint: {
    parameters: {
      query?: never;
      header?: {
        /** @description Makes the call safe to repeat. For 24 hours, the same caller, key, path and body get the first answer, with the header `Idempotent-Replayed: true`. A 412, 429 or 5xx is not kept. Use a random value, such as a UUID, for each action. */
        'Idempotency-Key'?: string;
      };
      path: {
        /** @description pdfRelay's id for the customer. */
        account_id: string;
        /** @description The id of what the path names just before it. */
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Done. */
      200: {
        headers: {
          /** @description Stands for this state, in `If-Match`. */
          ETag?: string;
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Endpoint'];
        };
      };
      400: components['responses']['InvalidInput'];
      401: components['responses']['Unauthorized'];
      403: components['responses']['Forbidden'];
      404: components['responses']['NotFound'];
      /** @description With `Retry-After`: the first call with this `Idempotency-Key` is still running. */
      409: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      /** @description The answer to this `Idempotency-Key` has been erased. Nothing was done. */
      410: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      413: components['responses']['TooLarge'];
      415: components['responses']['NotJson'];
      /** @description This `Idempotency-Key` was used with another path or body. */
      422: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      429: components['responses']['TooManyCalls'];
      503: components['responses']['Unavailable'];
      default: components['responses']['OtherProblem'];
    };
  };
  getEndpointSecret: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        /** @description pdfRelay's id for the customer. */
        account_id: string;
        /** @description The id of what the path names just before it. */
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Done. */
      200: {
        headers: {
          /** @description Stands for this state, in `If-Match`. */
          ETag?: string;
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Secret'];
        };
      };
      400: components['responses']['InvalidInput'];
      401: components['responses']['Unauthorized'];
      403: components['responses']['Forbidden'];
      404: components['responses']['NotFound'];
      429: components['responses']['TooManyCalls'];
      503: components['responses']['Unavailable'];
      default: components['responses']['OtherProblem'];
    };
  };
  endEndpointOverlap: {
    parameters: {
      query?: never;
      header?: {
        /** @description Do it only if this is still the `ETag`. */
        'If-Match'?: string;
        /** @description Makes the call safe to repeat. For 24 hours, the same caller, key, path and body get the first answer, with the header `Idempotent-Replayed: true`. A 412, 429 or 5xx is not kept. Use a random value, such as a UUID, for each action. */
        'Idempotency-Key'?: string;
      };
      path: {
        /** @description pdfRelay's id for the customer. */
        account_id: string;
        /** @description The id of what the path names just before it. */
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Done. */
      204: {
        headers: {
          /** @description Stands for this state, in `If-Match`. */
          ETag?: string;
          [name: string]: unknown;
        };
        content?: never;
      };
      400: components['responses']['InvalidInput'];
      401: components['responses']['Unauthorized'];
      403: components['responses']['Forbidden'];
      404: components['responses']['NotFound'];
      /** @description With `Retry-After`: the first call with this `Idempotency-Key` is still running. */
      409: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      /** @description The answer to this `Idempotency-Key` has been erased. Nothing was done. */
      410: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      /** @description It has changed since the `ETag` in `If-Match` was read. */
      412: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      413: components['responses']['TooLarge'];
      415: components['responses']['NotJson'];
      /** @description This `Idempotency-Key` was used with another path or body. */
      422: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      429: components['responses']['TooManyCalls'];
      503: components['responses']['Unavailable'];
      default: components['responses']['OtherProblem'];
    };
  };
  rotateEndpointSecret: {
    parameters: {
      query?: never;
      header?: {
        /** @description With `*`: only if there is no secret of its own yet. */
        'If-None-Match'?: string;
        /** @description Do it only if this is still the `ETag`. */
        'If-Match'?: string;
        /** @description Makes the call safe to repeat. For 24 hours, the same caller, key, path and body get the first answer, with the header `Idempotent-Replayed: true`. A 412, 429 or 5xx is not kept. Use a random value, such as a UUID, for each action. */
        'Idempotency-Key'?: string;
      };
      path: {
        /** @description pdfRelay's id for the customer. */
        account_id: string;
        /** @description The id of what the path names just before it. */
        id: string;
      };
      cookie?: never;
    };
    requestBody?: {
      content: {
        'application/json': components['schemas']['Rotation'];
      };
    };
    responses: {
      /** @description Done. */
      200: {
        headers: {
          /** @description Stands for this state, in `If-Match`. */
          ETag?: string;
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['RotatedSecret'];
        };
      };
      400: components['responses']['InvalidInput'];
      401: components['responses']['Unauthorized'];
      403: components['responses']['Forbidden'];
      404: components['responses']['NotFound'];
      /** @description An overlap is in force, and `overlap_seconds` is not 0. With `Retry-After`: the first call with this `Idempotency-Key` is still running. */
      409: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      /** @description The answer to this `Idempotency-Key` has been erased. Nothing was done. */
      410: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      /**
       * @description The condition in `If-Match` or `If-None-Match` does not hold.
       *
       *     It has changed since the `ETag` in `If-Match` was read.
       */
      412: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      413: components['responses']['TooLarge'];
      415: components['responses']['NotJson'];
      /** @description This `Idempotency-Key` was used with another path or body. */
      422: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      429: components['responses']['TooManyCalls'];
      503: components['responses']['Unavailable'];
      default: components['responses']['OtherProblem'];
    };
  };
  testEndpoint: {
    parameters: {
      query?: never;
      header?: {
        /** @description Makes the call safe to repeat. For 24 hours, the same caller, key, path and body get the first answer, with the header `Idempotent-Replayed: true`. A 412, 429 or 5xx is not kept. Use a random value, such as a UUID, for each action. */
        'Idempotency-Key'?: string;
      };
      path: {
        /** @description pdfRelay's id for the customer. */
        account_id: string;
        /** @description The id of what the path names just before it. */
        id: string;
      };
      cookie?: never;
    };
    requestBody?: {
      content: {
        'application/json': components['schemas']['TestRequest'];
      };
    };
    responses: {
      /** @description Recorded; it happens next. */
      202: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['NewDeliveryId'];
        };
      };
      400: components['responses']['InvalidInput'];
      401: components['responses']['Unauthorized'];
      403: components['responses']['Forbidden'];
      404: components['responses']['NotFound'];
      /** @description The endpoint is disabled, or the account is closed. With `Retry-After`: the first call with this `Idempotency-Key` is still running. */
      409: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      /** @description The answer to this `Idempotency-Key` has been erased. Nothing was done. */
      410: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      413: components['responses']['TooLarge'];
      415: components['responses']['NotJson'];
      /** @description This `Idempotency-Key` was used with another path or body. */
      422: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      429: components['responses']['TooManyCalls'];
      503: components['responses']['Unavailable'];
      default: components['responses']['OtherProblem'];
    };
  };
  listFailingDestinations: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        /** @description pdfRelay's id for the customer. */
        account_id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Done. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['FailingDestinationPage'];
        };
      };
      400: components['responses']['InvalidInput'];
      401: components['responses']['Unauthorized'];
      403: components['responses']['Forbidden'];
      404: components['responses']['NotFound'];
      429: components['responses']['TooManyCalls'];
      503: components['responses']['Unavailable'];
      default: components['responses']['OtherProblem'];
    };
  };
  readFeed: {
    parameters: {
      query?: {
        /** @description The most items to return. Default: 50. */
        limit?: number;
        /** @description The last `next_cursor`, or `now` for new messages only. Without it, the feed starts from its oldest message. */
        after?: string;
        /** @description With nothing to give, how many seconds to wait for a message. Default: 0. */
        wait?: number;
      };
      header?: never;
      path: {
        /** @description pdfRelay's id for the customer. */
        account_id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Done. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['FeedPage'];
        };
      };
      400: components['responses']['InvalidInput'];
      401: components['responses']['Unauthorized'];
      403: components['responses']['Forbidden'];
      404: components['responses']['NotFound'];
      /** @description Messages after the cursor were archived, or a restore undid some before it. */
      410: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      429: components['responses']['TooManyCalls'];
      503: components['responses']['Unavailable'];
      default: components['responses']['OtherProblem'];
    };
  };
  listMessages: {
    parameters: {
      query?: {
        /** @description Created at or after this time. A date alone means midnight UTC. */
        since?: string;
        /** @description Created before this time. */
        until?: string;
        /** @description The most items to return. Default: 50. */
        limit?: number;
        /** @description The `next_cursor` of the page before. */
        cursor?: string;
        /** @description Only those with this job, batch, message or delivery id. Not together with `job_id` or `batch_id`. */
        q?: string;
        /** @description Only those of this job. */
        job_id?: string;
        /** @description Only those of this batch and its items. */
        batch_id?: string;
        /** @description Only those with this status. */
        status?: 'accepted' | 'skipped';
        /** @description Only those of this event type. */
        event?: string;
      };
      header?: never;
      path: {
        /** @description pdfRelay's id for the customer. */
        account_id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Done. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['MessagePage'];
        };
      };
      400: components['responses']['InvalidInput'];
      401: components['responses']['Unauthorized'];
      403: components['responses']['Forbidden'];
      404: components['responses']['NotFound'];
      429: components['responses']['TooManyCalls'];
      503: components['responses']['Unavailable'];
      default: components['responses']['OtherProblem'];
    };
  };
  getMessage: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        /** @description pdfRelay's id for the customer. */
        account_id: string;
        /** @description The id of what the path names just before it. */
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Done. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['MessageDetail'];
        };
      };
      400: components['responses']['InvalidInput'];
      401: components['responses']['Unauthorized'];
      403: components['responses']['Forbidden'];
      404: components['responses']['NotFound'];
      410: components['responses']['Archived'];
      429: components['responses']['TooManyCalls'];
      503: components['responses']['Unavailable'];
      default: components['responses']['OtherProblem'];
    };
  };
  listMessageDestinations: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        /** @description pdfRelay's id for the customer. */
        account_id: string;
        /** @description The id of what the path names just before it. */
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Done. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['MessageDestinationList'];
        };
      };
      400: components['responses']['InvalidInput'];
      401: components['responses']['Unauthorized'];
      403: components['responses']['Forbidden'];
      404: components['responses']['NotFound'];
      410: components['responses']['Archived'];
      429: components['responses']['TooManyCalls'];
      503: components['responses']['Unavailable'];
      default: components['responses']['OtherProblem'];
    };
  };
  resendMessage: {
    parameters: {
      query?: never;
      header?: {
        /** @description Makes the call safe to repeat. For 24 hours, the same caller, key, path and body get the first answer, with the header `Idempotent-Replayed: true`. A 412, 429 or 5xx is not kept. Use a random value, such as a UUID, for each action. */
        'Idempotency-Key'?: string;
      };
      path: {
        /** @description pdfRelay's id for the customer. */
        account_id: string;
        /** @description The id of what the path names just before it. */
        id: string;
      };
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['ResendRequest'];
      };
    };
    responses: {
      /** @description Recorded; it happens next. */
      202: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['NewDeliveryId'];
        };
      };
      400: components['responses']['InvalidInput'];
      401: components['responses']['Unauthorized'];
      403: components['responses']['Forbidden'];
      404: components['responses']['NotFound'];
      /** @description The endpoint is disabled, the account is closed, or the payload is erased. With `Retry-After`: the first call with this `Idempotency-Key` is still running. */
      409: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      /** @description The answer to this `Idempotency-Key` has been erased. Nothing was done. */
      410: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      413: components['responses']['TooLarge'];
      415: components['responses']['NotJson'];
      /** @description This `Idempotency-Key` was used with another path or body. */
      422: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      429: components['responses']['TooManyCalls'];
      503: components['responses']['Unavailable'];
      default: components['responses']['OtherProblem'];
    };
  };
  pauseAccount: {
    parameters: {
      query?: never;
      header?: {
        /** @description With `*`: only if there is no pause yet. */
        'If-None-Match'?: string;
        /** @description Makes the call safe to repeat. For 24 hours, the same caller, key, path and body get the first answer, with the header `Idempotent-Replayed: true`. A 412, 429 or 5xx is not kept. Use a random value, such as a UUID, for each action. */
        'Idempotency-Key'?: string;
      };
      path: {
        /** @description pdfRelay's id for the customer. */
        account_id: string;
      };
      cookie?: never;
    };
    requestBody?: {
      content: {
        'application/json': components['schemas']['Pause'];
      };
    };
    responses: {
      /** @description Done. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Account'];
        };
      };
      400: components['responses']['InvalidInput'];
      401: components['responses']['Unauthorized'];
      403: components['responses']['Forbidden'];
      404: components['responses']['NotFound'];
      /** @description The account is closed. With `Retry-After`: the first call with this `Idempotency-Key` is still running. */
      409: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      /** @description The answer to this `Idempotency-Key` has been erased. Nothing was done. */
      410: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      /** @description The condition in `If-Match` or `If-None-Match` does not hold. */
      412: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      413: components['responses']['TooLarge'];
      415: components['responses']['NotJson'];
      /** @description This `Idempotency-Key` was used with another path or body. */
      422: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      429: components['responses']['TooManyCalls'];
      503: components['responses']['Unavailable'];
      default: components['responses']['OtherProblem'];
    };
  };
  erasePayloads: {
    parameters: {
      query?: {
        /** @description Only messages created before this time. Default: now. */
        before?: string;
      };
      header?: {
        /** @description Makes the call safe to repeat. For 24 hours, the same caller, key, path and body get the first answer, with the header `Idempotent-Replayed: true`. A 412, 429 or 5xx is not kept. Use a random value, such as a UUID, for each action. */
        'Idempotency-Key'?: string;
      };
      path: {
        /** @description pdfRelay's id for the customer. */
        account_id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Done. */
      204: {
        headers: {
          [name: string]: unknown;
        };
        content?: never;
      };
      400: components['responses']['InvalidInput'];
      401: components['responses']['Unauthorized'];
      403: components['responses']['Forbidden'];
      404: components['responses']['NotFound'];
      /** @description With `Retry-After`: the first call with this `Idempotency-Key` is still running. */
      409: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      /** @description The answer to this `Idempotency-Key` has been erased. Nothing was done. */
      410: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      413: components['responses']['TooLarge'];
      415: components['responses']['NotJson'];
      /** @description This `Idempotency-Key` was used with another path or body. */
      422: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      503: components['responses']['Unavailable'];
      default: components['responses']['OtherProblem'];
    };
  };
  getPublicKey: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        /** @description pdfRelay's id for the customer. */
        account_id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Done. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['PublicKey'];
        };
      };
      400: components['responses']['InvalidInput'];
      401: components['responses']['Unauthorized'];
      403: components['responses']['Forbidden'];
      404: components['responses']['NotFound'];
      /** @description The account is closed. */
      409: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      429: components['responses']['TooManyCalls'];
      503: components['responses']['Unavailable'];
      default: components['responses']['OtherProblem'];
    };
  };
  resumeAccount: {
    parameters: {
      query?: never;
      header?: {
        /** @description Makes the call safe to repeat. For 24 hours, the same caller, key, path and body get the first answer, with the header `Idempotent-Replayed: true`. A 412, 429 or 5xx is not kept. Use a random value, such as a UUID, for each action. */
        'Idempotency-Key'?: string;
      };
      path: {
        /** @description pdfRelay's id for the customer. */
        account_id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Done. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Account'];
        };
      };
      400: components['responses']['InvalidInput'];
      401: components['responses']['Unauthorized'];
      403: components['responses']['Forbidden'];
      404: components['responses']['NotFound'];
      /** @description The account is closed. With `Retry-After`: the first call with this `Idempotency-Key` is still running. */
      409: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      /** @description The answer to this `Idempotency-Key` has been erased. Nothing was done. */
      410: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      413: components['responses']['TooLarge'];
      415: components['responses']['NotJson'];
      /** @description This `Idempotency-Key` was used with another path or body. */
      422: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      429: components['responses']['TooManyCalls'];
      503: components['responses']['Unavailable'];
      default: components['responses']['OtherProblem'];
    };
  };
  getSecret: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        /** @description pdfRelay's id for the customer. */
        account_id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Done. */
      200: {
        headers: {
          /** @description Stands for this state, in `If-Match`. */
          ETag?: string;
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Secret'];
        };
      };
      400: components['responses']['InvalidInput'];
      401: components['responses']['Unauthorized'];
      403: components['responses']['Forbidden'];
      404: components['responses']['NotFound'];
      /** @description The account is closed. */
      409: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      429: components['responses']['TooManyCalls'];
      503: components['responses']['Unavailable'];
      default: components['responses']['OtherProblem'];
    };
  };
  endOverlap: {
    parameters: {
      query?: never;
      header?: {
        /** @description Do it only if this is still the `ETag`. */
        'If-Match'?: string;
        /** @description Makes the call safe to repeat. For 24 hours, the same caller, key, path and body get the first answer, with the header `Idempotent-Replayed: true`. A 412, 429 or 5xx is not kept. Use a random value, such as a UUID, for each action. */
        'Idempotency-Key'?: string;
      };
      path: {
        /** @description pdfRelay's id for the customer. */
        account_id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Done. */
      204: {
        headers: {
          /** @description Stands for this state, in `If-Match`. */
          ETag?: string;
          [name: string]: unknown;
        };
        content?: never;
      };
      400: components['responses']['InvalidInput'];
      401: components['responses']['Unauthorized'];
      403: components['responses']['Forbidden'];
      404: components['responses']['NotFound'];
      /** @description The account is closed. With `Retry-After`: the first call with this `Idempotency-Key` is still running. */
      409: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      /** @description The answer to this `Idempotency-Key` has been erased. Nothing was done. */
      410: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      /** @description It has changed since the `ETag` in `If-Match` was read. */
      412: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      413: components['responses']['TooLarge'];
      415: components['responses']['NotJson'];
      /** @description This `Idempotency-Key` was used with another path or body. */
      422: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      429: components['responses']['TooManyCalls'];
      503: components['responses']['Unavailable'];
      default: components['responses']['OtherProblem'];
    };
  };
  rotateSecret: {
    parameters: {
      query?: never;
      header?: {
        /** @description Do it only if this is still the `ETag`. */
        'If-Match'?: string;
        /** @description Makes the call safe to repeat. For 24 hours, the same caller, key, path and body get the first answer, with the header `Idempotent-Replayed: true`. A 412, 429 or 5xx is not kept. Use a random value, such as a UUID, for each action. */
        'Idempotency-Key'?: string;
      };
      path: {
        /** @description pdfRelay's id for the customer. */
        account_id: string;
      };
      cookie?: never;
    };
    requestBody?: {
      content: {
        'application/json': components['schemas']['Rotation'];
      };
    };
    responses: {
      /** @description Done. */
      200: {
        headers: {
          /** @description Stands for this state, in `If-Match`. */
          ETag?: string;
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['RotatedSecret'];
        };
      };
      400: components['responses']['InvalidInput'];
      401: components['responses']['Unauthorized'];
      403: components['responses']['Forbidden'];
      404: components['responses']['NotFound'];
      /** @description An overlap is in force, and `overlap_seconds` is not 0; or the account is closed. With `Retry-After`: the first call with this `Idempotency-Key` is still running. */
      409: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      /** @description The answer to this `Idempotency-Key` has been erased. Nothing was done. */
      410: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      /** @description It has changed since the `ETag` in `If-Match` was read. */
      412: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      413: components['responses']['TooLarge'];
      415: components['responses']['NotJson'];
      /** @description This `Idempotency-Key` was used with another path or body. */
      422: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      429: components['responses']['TooManyCalls'];
      503: components['responses']['Unavailable'];
      default: components['responses']['OtherProblem'];
    };
  };
  getStats: {
    parameters: {
      query?: {
        /** @description Created at or after this time. A date alone means midnight UTC. */
        since?: string;
        /** @description Created before this time. */
        until?: string;
      };
      header?: never;
      path: {
        /** @description pdfRelay's id for the customer. */
        account_id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Done. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Stats'];
        };
      };
      400: components['responses']['InvalidInput'];
      401: components['responses']['Unauthorized'];
      403: components['responses']['Forbidden'];
      404: components['responses']['NotFound'];
      429: components['responses']['TooManyCalls'];
      503: components['responses']['Unavailable'];
      default: components['responses']['OtherProblem'];
    };
  };
  countSkipped: {
    parameters: {
      query?: {
        /** @description Created at or after this time. A date alone means midnight UTC. */
        since?: string;
        /** @description Created before this time. */
        until?: string;
      };
      header?: never;
      path: {
        /** @description pdfRelay's id for the customer. */
        account_id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Done. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['SkippedStats'];
        };
      };
      400: components['responses']['InvalidInput'];
      401: components['responses']['Unauthorized'];
      403: components['responses']['Forbidden'];
      404: components['responses']['NotFound'];
      429: components['responses']['TooManyCalls'];
      503: components['responses']['Unavailable'];
      default: components['responses']['OtherProblem'];
    };
  };
  listUndelivered: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        /** @description pdfRelay's id for the customer. */
        account_id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Done. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['UndeliveredList'];
        };
      };
      400: components['responses']['InvalidInput'];
      401: components['responses']['Unauthorized'];
      403: components['responses']['Forbidden'];
      404: components['responses']['NotFound'];
      429: components['responses']['TooManyCalls'];
      503: components['responses']['Unavailable'];
      default: components['responses']['OtherProblem'];
    };
  };
  dismissUndelivered: {
    parameters: {
      query?: never;
      header?: {
        /** @description Makes the call safe to repeat. For 24 hours, the same caller, key, path and body get the first answer, with the header `Idempotent-Replayed: true`. A 412, 429 or 5xx is not kept. Use a random value, such as a UUID, for each action. */
        'Idempotency-Key'?: string;
      };
      path: {
        /** @description pdfRelay's id for the customer. */
        account_id: string;
      };
      cookie?: never;
    };
    requestBody?: {
      content: {
        'application/json': components['schemas']['UndeliveredScope'];
      };
    };
    responses: {
      /** @description Recorded; it happens next. */
      202: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Dismissed'];
        };
      };
      400: components['responses']['InvalidInput'];
      401: components['responses']['Unauthorized'];
      403: components['responses']['Forbidden'];
      404: components['responses']['NotFound'];
      /** @description With `Retry-After`: the first call with this `Idempotency-Key` is still running. */
      409: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      /** @description The answer to this `Idempotency-Key` has been erased. Nothing was done. */
      410: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      413: components['responses']['TooLarge'];
      415: components['responses']['NotJson'];
      /** @description This `Idempotency-Key` was used with another path or body. */
      422: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      429: components['responses']['TooManyCalls'];
      503: components['responses']['Unavailable'];
      default: components['responses']['OtherProblem'];
    };
  };
  recover: {
    parameters: {
      query?: never;
      header?: {
        /** @description Makes the call safe to repeat. For 24 hours, the same caller, key, path and body get the first answer, with the header `Idempotent-Replayed: true`. A 412, 429 or 5xx is not kept. Use a random value, such as a UUID, for each action. */
        'Idempotency-Key'?: string;
      };
      path: {
        /** @description pdfRelay's id for the customer. */
        account_id: string;
      };
      cookie?: never;
    };
    requestBody?: {
      content: {
        'application/json': components['schemas']['UndeliveredScope'];
      };
    };
    responses: {
      /** @description Recorded; it happens next. */
      202: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Recovered'];
        };
      };
      400: components['responses']['InvalidInput'];
      401: components['responses']['Unauthorized'];
      403: components['responses']['Forbidden'];
      404: components['responses']['NotFound'];
      /** @description The endpoint named is disabled, and this is not a dry run. With `Retry-After`: the first call with this `Idempotency-Key` is still running. */
      409: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      /** @description The answer to this `Idempotency-Key` has been erased. Nothing was done. */
      410: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      413: components['responses']['TooLarge'];
      415: components['responses']['NotJson'];
      /** @description This `Idempotency-Key` was used with another path or body. */
      422: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      429: components['responses']['TooManyCalls'];
      503: components['responses']['Unavailable'];
      default: components['responses']['OtherProblem'];
    };
  };
  listApiKeys: {
    parameters: {
      query?: {
        /** @description The most items to return. Default: 50. */
        limit?: number;
        /** @description The `next_cursor` of the page before. */
        cursor?: string;
        /** @description Only this account's keys and dashboard links. */
        account_id?: string;
        /** @description Only those of this kind. */
        kind?: 'key' | 'link' | 'session';
        /** @description Only those that this key made. Its links end when it is revoked. */
        created_by?: string;
      };
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Done. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['ApiKeyPage'];
        };
      };
      400: components['responses']['InvalidInput'];
      401: components['responses']['Unauthorized'];
      403: components['responses']['Forbidden'];
      503: components['responses']['Unavailable'];
      default: components['responses']['OtherProblem'];
    };
  };
  createApiKey: {
    parameters: {
      query?: never;
      header?: {
        /** @description Makes the call safe to repeat. For 24 hours, the same caller, key, path and body get the first answer, with the header `Idempotent-Replayed: true`. A 412, 429 or 5xx is not kept. Use a random value, such as a UUID, for each action. */
        'Idempotency-Key'?: string;
      };
      path?: never;
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['NewApiKey'];
      };
    };
    responses: {
      /** @description Done. */
      201: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['CreatedApiKey'];
        };
      };
      400: components['responses']['InvalidInput'];
      401: components['responses']['Unauthorized'];
      403: components['responses']['Forbidden'];
      /** @description The account is closed. With `Retry-After`: the first call with this `Idempotency-Key` is still running. */
      409: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      /** @description The answer to this `Idempotency-Key` has been erased. Nothing was done. */
      410: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      413: components['responses']['TooLarge'];
      415: components['responses']['NotJson'];
      /** @description This `Idempotency-Key` was used with another path or body. */
      422: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      503: components['responses']['Unavailable'];
      default: components['responses']['OtherProblem'];
    };
  };
  revokeApiKey: {
    parameters: {
      query?: never;
      header?: {
        /** @description Makes the call safe to repeat. For 24 hours, the same caller, key, path and body get the first answer, with the header `Idempotent-Replayed: true`. A 412, 429 or 5xx is not kept. Use a random value, such as a UUID, for each action. */
        'Idempotency-Key'?: string;
      };
      path: {
        /** @description The id of what the path names just before it. */
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Done. */
      204: {
        headers: {
          [name: string]: unknown;
        };
        content?: never;
      };
      400: components['responses']['InvalidInput'];
      401: components['responses']['Unauthorized'];
      403: components['responses']['Forbidden'];
      404: components['responses']['NotFound'];
      /** @description The key is `ADMIN_API_KEY`. With `Retry-After`: the first call with this `Idempotency-Key` is still running. */
      409: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      /** @description The answer to this `Idempotency-Key` has been erased. Nothing was done. */
      410: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      413: components['responses']['TooLarge'];
      415: components['responses']['NotJson'];
      /** @description This `Idempotency-Key` was used with another path or body. */
      422: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      503: components['responses']['Unavailable'];
      default: components['responses']['OtherProblem'];
    };
  };
  getArchive: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Done. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['ArchiveInfo'];
        };
      };
      400: components['responses']['InvalidInput'];
      401: components['responses']['Unauthorized'];
      403: components['responses']['Forbidden'];
      429: components['responses']['TooManyCalls'];
      503: components['responses']['Unavailable'];
      default: components['responses']['OtherProblem'];
    };
  };
  listActors: {
    parameters: {
      query: {
        /** @description Up to 100 values of events' `actor`, with commas between them. */
        ids: string;
      };
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Done. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Actors'];
        };
      };
      400: components['responses']['InvalidInput'];
      401: components['responses']['Unauthorized'];
      403: components['responses']['Forbidden'];
      503: components['responses']['Unavailable'];
      default: components['responses']['OtherProblem'];
    };
  };
  eraseStaffName: {
    parameters: {
      query?: never;
      header?: {
        /** @description Makes the call safe to repeat. For 24 hours, the same caller, key, path and body get the first answer, with the header `Idempotent-Replayed: true`. A 412, 429 or 5xx is not kept. Use a random value, such as a UUID, for each action. */
        'Idempotency-Key'?: string;
      };
      path: {
        /** @description The id of what the path names just before it. */
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Done. */
      204: {
        headers: {
          [name: string]: unknown;
        };
        content?: never;
      };
      400: components['responses']['InvalidInput'];
      401: components['responses']['Unauthorized'];
      403: components['responses']['Forbidden'];
      404: components['responses']['NotFound'];
      /** @description With `Retry-After`: the first call with this `Idempotency-Key` is still running. */
      409: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      /** @description The answer to this `Idempotency-Key` has been erased. Nothing was done. */
      410: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      413: components['responses']['TooLarge'];
      415: components['responses']['NotJson'];
      /** @description This `Idempotency-Key` was used with another path or body. */
      422: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      503: components['responses']['Unavailable'];
      default: components['responses']['OtherProblem'];
    };
  };
  getCheckpoint: {
    parameters: {
      query?: {
        /** @description Use the latest checkpoint that a witness has cosigned, which may be older. */
        witnessed?: boolean;
      };
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Done. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Checkpoint'];
        };
      };
      400: components['responses']['InvalidInput'];
      401: components['responses']['Unauthorized'];
      403: components['responses']['Forbidden'];
      503: components['responses']['Unavailable'];
      default: components['responses']['OtherProblem'];
    };
  };
  getDeliveryHistory: {
    parameters: {
      query?: {
        /** @description Fold only the events that occurred at or before this time. */
        as_of?: string;
        /** @description Fold only this many of the delivery's events. */
        version?: number;
      };
      header?: never;
      path: {
        /** @description The id of what the path names just before it. */
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Done. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['DeliveryHistory'];
        };
      };
      400: components['responses']['InvalidInput'];
      401: components['responses']['Unauthorized'];
      403: components['responses']['Forbidden'];
      404: components['responses']['NotFound'];
      503: components['responses']['Unavailable'];
      default: components['responses']['OtherProblem'];
    };
  };
  listEvents: {
    parameters: {
      query?: {
        /** @description The most items to return. Default: 50. */
        limit?: number;
        /** @description Only events after this position. Following it misses none. */
        after?: number;
        /** @description Only events before this position. */
        before?: number;
        /** @description The `next_cursor` of the page before. */
        cursor?: number;
        /** @description `asc`, the default, is oldest first. */
        order?: 'asc' | 'desc';
        /** @description Only this account's events. */
        account_id?: string;
        /** @description Only this stream's events, such as a delivery's. */
        stream?: string;
        /** @description Only events of this type. */
        type?: string;
        /** @description Occurred at or after this time. A date alone means midnight UTC. */
        since?: string;
        /** @description Occurred before this time. */
        until?: string;
      };
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Done. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['AuditEventPage'];
        };
      };
      400: components['responses']['InvalidInput'];
      401: components['responses']['Unauthorized'];
      403: components['responses']['Forbidden'];
      503: components['responses']['Unavailable'];
      default: components['responses']['OtherProblem'];
    };
  };
  exportEvents: {
    parameters: {
      query?: {
        /** @description Use the latest checkpoint that a witness has cosigned, which may be older. */
        witnessed?: boolean;
        /** @description `jsonl`, the default, has a line for each event; `csv` one for each attempt. */
        format?: 'jsonl' | 'csv';
        /** @description Only events after this position. Default: 0. */
        after?: number;
        /** @description The `next_cursor` of the page before. It takes the place of `after`. */
        cursor?: number;
        /** @description The number of events in the tree. Default: the latest checkpoint's size. Give the same one for every page. */
        size?: number;
        /** @description Only this account's events, each with its inclusion proof. */
        account_id?: string;
      };
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Done. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['ExportPage'];
        };
      };
      400: components['responses']['InvalidInput'];
      401: components['responses']['Unauthorized'];
      403: components['responses']['Forbidden'];
      503: components['responses']['Unavailable'];
      default: components['responses']['OtherProblem'];
    };
  };
  getConsistencyProof: {
    parameters: {
      query: {
        /** @description The number of events in the older tree. */
        from: number;
        /** @description The number of events in the tree. Default: the latest checkpoint's size. */
        to?: number;
      };
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Done. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['ConsistencyProof'];
        };
      };
      400: components['responses']['InvalidInput'];
      401: components['responses']['Unauthorized'];
      403: components['responses']['Forbidden'];
      503: components['responses']['Unavailable'];
      default: components['responses']['OtherProblem'];
    };
  };
  getInclusionProof: {
    parameters: {
      query: {
        /** @description The event's position. */
        position: number;
        /** @description The number of events in the tree. Default: the latest checkpoint's size. */
        size?: number;
      };
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Done. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['InclusionProof'];
        };
      };
      400: components['responses']['InvalidInput'];
      401: components['responses']['Unauthorized'];
      403: components['responses']['Forbidden'];
      503: components['responses']['Unavailable'];
      default: components['responses']['OtherProblem'];
    };
  };
  getStatement: {
    parameters: {
      query: {
        /** @description The account. */
        account_id: string;
        /** @description It covers the events after this position. Default: 0. */
        after?: number;
        /** @description The size of the checkpoint that closes the export. */
        size: number;
        /** @description The `next_cursor` of the step before. */
        cursor?: string;
      };
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Done. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['StatementStep'];
        };
      };
      400: components['responses']['InvalidInput'];
      401: components['responses']['Unauthorized'];
      403: components['responses']['Forbidden'];
      503: components['responses']['Unavailable'];
      default: components['responses']['OtherProblem'];
    };
  };
  listBatches: {
    parameters: {
      query?: {
        /** @description The most items to return. Default: 50. */
        limit?: number;
        /** @description The `next_cursor` of the page before. */
        cursor?: string;
        /** @description Only open batches are listed, whether this is given or not. */
        status?: 'open';
        /** @description Only those of this account. */
        account_id?: string;
        /** @description Begun at or after this time. A date alone means midnight UTC. */
        since?: string;
        /** @description Begun before this time. */
        until?: string;
      };
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Done. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['BatchPage'];
        };
      };
      400: components['responses']['InvalidInput'];
      401: components['responses']['Unauthorized'];
      403: components['responses']['Forbidden'];
      503: components['responses']['Unavailable'];
      default: components['responses']['OtherProblem'];
    };
  };
  retryAllDeliveries: {
    parameters: {
      query?: never;
      header?: {
        /** @description Makes the call safe to repeat. For 24 hours, the same caller, key, path and body get the first answer, with the header `Idempotent-Replayed: true`. A 412, 429 or 5xx is not kept. Use a random value, such as a UUID, for each action. */
        'Idempotency-Key'?: string;
      };
      path?: never;
      cookie?: never;
    };
    requestBody?: {
      content: {
        'application/json': components['schemas']['CrossAccountRetryFilter'];
      };
    };
    responses: {
      /** @description Recorded; it happens next. */
      202: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Count'];
        };
      };
      400: components['responses']['InvalidInput'];
      401: components['responses']['Unauthorized'];
      403: components['responses']['Forbidden'];
      /** @description The endpoint named is disabled. With `Retry-After`: the first call with this `Idempotency-Key` is still running. */
      409: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      /** @description The answer to this `Idempotency-Key` has been erased. Nothing was done. */
      410: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      413: components['responses']['TooLarge'];
      415: components['responses']['NotJson'];
      /** @description This `Idempotency-Key` was used with another path or body. */
      422: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      503: components['responses']['Unavailable'];
      default: components['responses']['OtherProblem'];
    };
  };
  listEventTypes: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Done. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['EventTypeList'];
        };
      };
      400: components['responses']['InvalidInput'];
      401: components['responses']['Unauthorized'];
      403: components['responses']['Forbidden'];
      429: components['responses']['TooManyCalls'];
      503: components['responses']['Unavailable'];
      default: components['responses']['OtherProblem'];
    };
  };
  getEventType: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        /** @description The type's name. */
        name: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Done. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['EventTypeDefinition'];
        };
      };
      400: components['responses']['InvalidInput'];
      401: components['responses']['Unauthorized'];
      403: components['responses']['Forbidden'];
      404: components['responses']['NotFound'];
      429: components['responses']['TooManyCalls'];
      503: components['responses']['Unavailable'];
      default: components['responses']['OtherProblem'];
    };
  };
  putEventType: {
    parameters: {
      query?: never;
      header?: {
        /** @description Makes the call safe to repeat. For 24 hours, the same caller, key, path and body get the first answer, with the header `Idempotent-Replayed: true`. A 412, 429 or 5xx is not kept. Use a random value, such as a UUID, for each action. */
        'Idempotency-Key'?: string;
      };
      path: {
        /** @description The type's name. */
        name: string;
      };
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['NewEventType'];
      };
    };
    responses: {
      /** @description Done. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['EventTypeDefinition'];
        };
      };
      400: components['responses']['InvalidInput'];
      401: components['responses']['Unauthorized'];
      403: components['responses']['Forbidden'];
      404: components['responses']['NotFound'];
      /** @description The change could break a receiver, or there are 200 types already. With `Retry-After`: the first call with this `Idempotency-Key` is still running. */
      409: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      /** @description The answer to this `Idempotency-Key` has been erased. Nothing was done. */
      410: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      413: components['responses']['TooLarge'];
      415: components['responses']['NotJson'];
      /** @description This `Idempotency-Key` was used with another path or body. */
      422: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      503: components['responses']['Unavailable'];
      default: components['responses']['OtherProblem'];
    };
  };
  listAllFailingDestinations: {
    parameters: {
      query?: {
        /** @description The most items to return. Default: 50. */
        limit?: number;
        /** @description The `next_cursor` of the page before. */
        cursor?: string;
        /** @description Only those at this origin. */
        origin?: string;
        /** @description Only those at this host, with its port if it has one, by `http` or `https`. */
        host?: string;
        /** @description Only those whose last attempt failed for this reason. */
        error?:
          | 'http_status'
          | 'timeout'
          | 'connection_refused'
          | 'connection_reset'
          | 'dns'
          | 'tls'
          | 'blocked_address'
          | 'invalid_response'
          | 'auth'
          | 'other';
        /** @description Only those whose last attempt got this HTTP status. */
        status_code?: number;
      };
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Done. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['FailingDestinationPage'];
        };
      };
      400: components['responses']['InvalidInput'];
      401: components['responses']['Unauthorized'];
      403: components['responses']['Forbidden'];
      503: components['responses']['Unavailable'];
      default: components['responses']['OtherProblem'];
    };
  };
  getMe: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Done. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Me'];
        };
      };
      400: components['responses']['InvalidInput'];
      401: components['responses']['Unauthorized'];
      403: components['responses']['Forbidden'];
      429: components['responses']['TooManyCalls'];
      503: components['responses']['Unavailable'];
      default: components['responses']['OtherProblem'];
    };
  };
  endSession: {
    parameters: {
      query?: never;
      header?: {
        /** @description Makes the call safe to repeat. For 24 hours, the same caller, key, path and body get the first answer, with the header `Idempotent-Replayed: true`. A 412, 429 or 5xx is not kept. Use a random value, such as a UUID, for each action. */
        'Idempotency-Key'?: string;
      };
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Done. */
      204: {
        headers: {
          [name: string]: unknown;
        };
        content?: never;
      };
      400: components['responses']['InvalidInput'];
      401: components['responses']['Unauthorized'];
      403: components['responses']['Forbidden'];
      /** @description The key is not such a session. With `Retry-After`: the first call with this `Idempotency-Key` is still running. */
      409: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      /** @description The answer to this `Idempotency-Key` has been erased. Nothing was done. */
      410: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      413: components['responses']['TooLarge'];
      415: components['responses']['NotJson'];
      /** @description This `Idempotency-Key` was used with another path or body. */
      422: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      503: components['responses']['Unavailable'];
      default: components['responses']['OtherProblem'];
    };
  };
  findMessages: {
    parameters: {
      query?: {
        /** @description Created at or after this time. A date alone means midnight UTC. */
        since?: string;
        /** @description Created before this time. */
        until?: string;
        /** @description The most items to return. Default: 50. */
        limit?: number;
        /** @description The `next_cursor` of the page before. */
        cursor?: string;
        /** @description Only those with this job, batch, message or delivery id. Not together with `job_id` or `batch_id`. */
        q?: string;
        /** @description Only those of this job. */
        job_id?: string;
        /** @description Only those of this batch and its items. */
        batch_id?: string;
        /** @description Only those with this status. */
        status?: 'accepted' | 'skipped';
        /** @description Only those of this event type. */
        event?: string;
      };
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Done. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['FoundMessages'];
        };
      };
      400: components['responses']['InvalidInput'];
      401: components['responses']['Unauthorized'];
      403: components['responses']['Forbidden'];
      503: components['responses']['Unavailable'];
      default: components['responses']['OtherProblem'];
    };
  };
  publish: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['NewMessage'] | components['schemas']['NewMessage'][];
        'application/cloudevents+json': components['schemas']['CloudEvent'];
        'application/cloudevents-batch+json': components['schemas']['CloudEvent'][];
      };
    };
    responses: {
      /** @description Recorded: an outcome for one message, `data` for an array. */
      202: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Outcome'] | components['schemas']['Outcomes'];
        };
      };
      400: components['responses']['InvalidInput'];
      401: components['responses']['Unauthorized'];
      403: components['responses']['Forbidden'];
      413: components['responses']['TooLarge'];
      415: components['responses']['NotJson'];
      503: components['responses']['Unavailable'];
      default: components['responses']['OtherProblem'];
    };
  };
  getOverview: {
    parameters: {
      query?: {
        /** @description The start of the period for `traffic` and the Kafka gaps. Default: 24 hours ago. */
        since?: string;
      };
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Done. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Overview'];
        };
      };
      400: components['responses']['InvalidInput'];
      401: components['responses']['Unauthorized'];
      403: components['responses']['Forbidden'];
      503: components['responses']['Unavailable'];
      default: components['responses']['OtherProblem'];
    };
  };
  getReceiptOptions: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Done. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['ReceiptOptions'];
        };
      };
      400: components['responses']['InvalidInput'];
      401: components['responses']['Unauthorized'];
      403: components['responses']['Forbidden'];
      429: components['responses']['TooManyCalls'];
      503: components['responses']['Unavailable'];
      default: components['responses']['OtherProblem'];
    };
  };
  listRejectedMessages: {
    parameters: {
      query?: {
        /** @description Created at or after this time. A date alone means midnight UTC. */
        since?: string;
        /** @description Created before this time. */
        until?: string;
        /** @description Only those from this Kafka topic. */
        topic?: string;
        /** @description Only those of this account. */
        account_id?: string;
        /** @description Only those of this job. */
        job_id?: string;
        /** @description Only those of this batch. */
        batch_id?: string;
        /** @description `false` leaves out `raw`, `key` and `headers`. An admin who reads those is noted in history. */
        raw?: boolean;
        /** @description The most items to return. Default: 50. */
        limit?: number;
        /** @description The `next_cursor` of the page before. */
        cursor?: string;
        /** @description Only those with this status. */
        status?: 'open' | 'redriven' | 'dismissed';
      };
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Done. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['RejectedMessagePage'];
        };
      };
      400: components['responses']['InvalidInput'];
      401: components['responses']['Unauthorized'];
      403: components['responses']['Forbidden'];
      503: components['responses']['Unavailable'];
      default: components['responses']['OtherProblem'];
    };
  };
  dismissRejectedMessages: {
    parameters: {
      query?: never;
      header?: {
        /** @description Makes the call safe to repeat. For 24 hours, the same caller, key, path and body get the first answer, with the header `Idempotent-Replayed: true`. A 412, 429 or 5xx is not kept. Use a random value, such as a UUID, for each action. */
        'Idempotency-Key'?: string;
      };
      path?: never;
      cookie?: never;
    };
    requestBody?: {
      content: {
        'application/json': components['schemas']['RejectedSelection'];
      };
    };
    responses: {
      /** @description Done. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['DismissCount'];
        };
      };
      400: components['responses']['InvalidInput'];
      401: components['responses']['Unauthorized'];
      403: components['responses']['Forbidden'];
      /** @description With `Retry-After`: the first call with this `Idempotency-Key` is still running. */
      409: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      /** @description The answer to this `Idempotency-Key` has been erased. Nothing was done. */
      410: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      413: components['responses']['TooLarge'];
      415: components['responses']['NotJson'];
      /** @description This `Idempotency-Key` was used with another path or body. */
      422: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      503: components['responses']['Unavailable'];
      default: components['responses']['OtherProblem'];
    };
  };
  redriveRejectedMessages: {
    parameters: {
      query?: never;
      header?: {
        /** @description Makes the call safe to repeat. For 24 hours, the same caller, key, path and body get the first answer, with the header `Idempotent-Replayed: true`. A 412, 429 or 5xx is not kept. Use a random value, such as a UUID, for each action. */
        'Idempotency-Key'?: string;
      };
      path?: never;
      cookie?: never;
    };
    requestBody?: {
      content: {
        'application/json': components['schemas']['RejectedSelection'];
      };
    };
    responses: {
      /** @description Done. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['RedriveCount'];
        };
      };
      400: components['responses']['InvalidInput'];
      401: components['responses']['Unauthorized'];
      403: components['responses']['Forbidden'];
      /** @description With `Retry-After`: the first call with this `Idempotency-Key` is still running. */
      409: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      /** @description The answer to this `Idempotency-Key` has been erased. Nothing was done. */
      410: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      413: components['responses']['TooLarge'];
      415: components['responses']['NotJson'];
      /** @description This `Idempotency-Key` was used with another path or body. */
      422: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      503: components['responses']['Unavailable'];
      default: components['responses']['OtherProblem'];
    };
  };
  getRejectedMessage: {
    parameters: {
      query?: {
        /** @description `false` leaves out `raw`, `key` and `headers`. An admin who reads those is noted in history. */
        raw?: boolean;
      };
      header?: never;
      path: {
        /** @description The id of what the path names just before it. */
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Done. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['RejectedMessage'];
        };
      };
      400: components['responses']['InvalidInput'];
      401: components['responses']['Unauthorized'];
      403: components['responses']['Forbidden'];
      404: components['responses']['NotFound'];
      503: components['responses']['Unavailable'];
      default: components['responses']['OtherProblem'];
    };
  };
  dismissRejectedMessage: {
    parameters: {
      query?: never;
      header?: {
        /** @description Makes the call safe to repeat. For 24 hours, the same caller, key, path and body get the first answer, with the header `Idempotent-Replayed: true`. A 412, 429 or 5xx is not kept. Use a random value, such as a UUID, for each action. */
        'Idempotency-Key'?: string;
      };
      path: {
        /** @description The id of what the path names just before it. */
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Done. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['RejectedMessage'];
        };
      };
      400: components['responses']['InvalidInput'];
      401: components['responses']['Unauthorized'];
      403: components['responses']['Forbidden'];
      404: components['responses']['NotFound'];
      /** @description The record has been redriven. With `Retry-After`: the first call with this `Idempotency-Key` is still running. */
      409: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      /** @description The answer to this `Idempotency-Key` has been erased. Nothing was done. */
      410: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      413: components['responses']['TooLarge'];
      415: components['responses']['NotJson'];
      /** @description This `Idempotency-Key` was used with another path or body. */
      422: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      503: components['responses']['Unavailable'];
      default: components['responses']['OtherProblem'];
    };
  };
  redriveRejectedMessage: {
    parameters: {
      query?: never;
      header?: {
        /** @description Makes the call safe to repeat. For 24 hours, the same caller, key, path and body get the first answer, with the header `Idempotent-Replayed: true`. A 412, 429 or 5xx is not kept. Use a random value, such as a UUID, for each action. */
        'Idempotency-Key'?: string;
      };
      path: {
        /** @description The id of what the path names just before it. */
        id: string;
      };
      cookie?: never;
    };
    requestBody?: {
      content: {
        'application/json': components['schemas']['RedriveRequest'];
      };
    };
    responses: {
      /** @description Done. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['RedriveOutcome'];
        };
      };
      400: components['responses']['InvalidInput'];
      401: components['responses']['Unauthorized'];
      403: components['responses']['Forbidden'];
      404: components['responses']['NotFound'];
      /** @description The record is not open; or it was cut short or erased, and no `message` is given. With `Retry-After`: the first call with this `Idempotency-Key` is still running. */
      409: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      /** @description The answer to this `Idempotency-Key` has been erased. Nothing was done. */
      410: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      413: components['responses']['TooLarge'];
      415: components['responses']['NotJson'];
      /** @description This `Idempotency-Key` was used with another path or body. */
      422: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      503: components['responses']['Unavailable'];
      default: components['responses']['OtherProblem'];
    };
  };
  onJobCompleted: {
    parameters: {
      query?: never;
      header: {
        /** @description HMAC-SHA256 of the body in lowercase hex, keyed with the account's whole secret. */
        'X-PdfRelay-Signature': components['parameters']['X-PdfRelay-Signature'];
        /** @description The event type. */
        'X-PdfRelay-Event': components['parameters']['X-PdfRelay-Event'];
        /** @description The message's id. */
        'X-PdfRelay-Message': components['parameters']['X-PdfRelay-Message'];
        /** @description The same for one message to one destination, whatever sends it: use it to drop repeats. */
        'X-PdfRelay-Dedup-Key': components['parameters']['X-PdfRelay-Dedup-Key'];
        /** @description The attempt's number, from 1. */
        'X-PdfRelay-Attempt': components['parameters']['X-PdfRelay-Attempt'];
        /** @description The delivery's id, the same on every attempt: use it to drop repeats. */
        'webhook-id': components['parameters']['webhook-id'];
        /** @description The attempt's time, in Unix seconds. */
        'webhook-timestamp': components['parameters']['webhook-timestamp'];
        /** @description The Standard Webhooks signature; two of them, separated by a space, during a rotation. */
        'webhook-signature': components['parameters']['webhook-signature'];
      };
      path?: never;
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['JobCompletedPayload'];
      };
    };
    responses: {
      /** @description Delivered. Answer first, and do the work afterwards. */
      '2XX': {
        headers: {
          [name: string]: unknown;
        };
        content?: never;
      };
      /** @description Any other answer, a redirect too, is a failure, and is retried on the schedule. */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content?: never;
      };
    };
  };
  onJobFailed: {
    parameters: {
      query?: never;
      header: {
        /** @description HMAC-SHA256 of the body in lowercase hex, keyed with the account's whole secret. */
        'X-PdfRelay-Signature': components['parameters']['X-PdfRelay-Signature'];
        /** @description The event type. */
        'X-PdfRelay-Event': components['parameters']['X-PdfRelay-Event'];
        /** @description The message's id. */
        'X-PdfRelay-Message': components['parameters']['X-PdfRelay-Message'];
        /** @description The same for one message to one destination, whatever sends it: use it to drop repeats. */
        'X-PdfRelay-Dedup-Key': components['parameters']['X-PdfRelay-Dedup-Key'];
        /** @description The attempt's number, from 1. */
        'X-PdfRelay-Attempt': components['parameters']['X-PdfRelay-Attempt'];
        /** @description The delivery's id, the same on every attempt: use it to drop repeats. */
        'webhook-id': components['parameters']['webhook-id'];
        /** @description The attempt's time, in Unix seconds. */
        'webhook-timestamp': components['parameters']['webhook-timestamp'];
        /** @description The Standard Webhooks signature; two of them, separated by a space, during a rotation. */
        'webhook-signature': components['parameters']['webhook-signature'];
      };
      path?: never;
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['JobFailedPayload'];
      };
    };
    responses: {
      /** @description Delivered. Answer first, and do the work afterwards. */
      '2XX': {
        headers: {
          [name: string]: unknown;
        };
        content?: never;
      };
      /** @description Any other answer, a redirect too, is a failure, and is retried on the schedule. */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content?: never;
      };
    };
  };
  onBatchCompleted: {
    parameters: {
      query?: never;
      header: {
        /** @description HMAC-SHA256 of the body in lowercase hex, keyed with the account's whole secret. */
        'X-PdfRelay-Signature': components['parameters']['X-PdfRelay-Signature'];
        /** @description The event type. */
        'X-PdfRelay-Event': components['parameters']['X-PdfRelay-Event'];
        /** @description The message's id. */
        'X-PdfRelay-Message': components['parameters']['X-PdfRelay-Message'];
        /** @description The same for one message to one destination, whatever sends it: use it to drop repeats. */
        'X-PdfRelay-Dedup-Key': components['parameters']['X-PdfRelay-Dedup-Key'];
        /** @description The attempt's number, from 1. */
        'X-PdfRelay-Attempt': components['parameters']['X-PdfRelay-Attempt'];
        /** @description The delivery's id, the same on every attempt: use it to drop repeats. */
        'webhook-id': components['parameters']['webhook-id'];
        /** @description The attempt's time, in Unix seconds. */
        'webhook-timestamp': components['parameters']['webhook-timestamp'];
        /** @description The Standard Webhooks signature; two of them, separated by a space, during a rotation. */
        'webhook-signature': components['parameters']['webhook-signature'];
      };
      path?: never;
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['BatchCompletedPayload'];
      };
    };
    responses: {
      /** @description Delivered. Answer first, and do the work afterwards. */
      '2XX': {
        headers: {
          [name: string]: unknown;
        };
        content?: never;
      };
      /** @description Any other answer, a redirect too, is a failure, and is retried on the schedule. */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content?: never;
      };
    };
  };
  onBatchItemCompleted: {
    parameters: {
      query?: never;
      header: {
        /** @description HMAC-SHA256 of the body in lowercase hex, keyed with the account's whole secret. */
        'X-PdfRelay-Signature': components['parameters']['X-PdfRelay-Signature'];
        /** @description The event type. */
        'X-PdfRelay-Event': components['parameters']['X-PdfRelay-Event'];
        /** @description The message's id. */
        'X-PdfRelay-Message': components['parameters']['X-PdfRelay-Message'];
        /** @description The same for one message to one destination, whatever sends it: use it to drop repeats. */
        'X-PdfRelay-Dedup-Key': components['parameters']['X-PdfRelay-Dedup-Key'];
        /** @description The attempt's number, from 1. */
        'X-PdfRelay-Attempt': components['parameters']['X-PdfRelay-Attempt'];
        /** @description The delivery's id, the same on every attempt: use it to drop repeats. */
        'webhook-id': components['parameters']['webhook-id'];
        /** @description The attempt's time, in Unix seconds. */
        'webhook-timestamp': components['parameters']['webhook-timestamp'];
        /** @description The Standard Webhooks signature; two of them, separated by a space, during a rotation. */
        'webhook-signature': components['parameters']['webhook-signature'];
      };
      path?: never;
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['BatchItemCompletedPayload'];
      };
    };
    responses: {
      /** @description Delivered. Answer first, and do the work afterwards. */
      '2XX': {
        headers: {
          [name: string]: unknown;
        };
        content?: never;
      };
      /** @description Any other answer, a redirect too, is a failure, and is retried on the schedule. */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content?: never;
      };
    };
  };
  onDestinationFailing: {
    parameters: {
      query?: never;
      header: {
        /** @description HMAC-SHA256 of the body in lowercase hex, keyed with the account's whole secret. */
        'X-PdfRelay-Signature': components['parameters']['X-PdfRelay-Signature'];
        /** @description The event type. */
        'X-PdfRelay-Event': components['parameters']['X-PdfRelay-Event'];
        /** @description The message's id. */
        'X-PdfRelay-Message': components['parameters']['X-PdfRelay-Message'];
        /** @description The same for one message to one destination, whatever sends it: use it to drop repeats. */
        'X-PdfRelay-Dedup-Key': components['parameters']['X-PdfRelay-Dedup-Key'];
        /** @description The attempt's number, from 1. */
        'X-PdfRelay-Attempt': components['parameters']['X-PdfRelay-Attempt'];
        /** @description The delivery's id, the same on every attempt: use it to drop repeats. */
        'webhook-id': components['parameters']['webhook-id'];
        /** @description The attempt's time, in Unix seconds. */
        'webhook-timestamp': components['parameters']['webhook-timestamp'];
        /** @description The Standard Webhooks signature; two of them, separated by a space, during a rotation. */
        'webhook-signature': components['parameters']['webhook-signature'];
      };
      path?: never;
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['DestinationFailingPayload'];
      };
    };
    responses: {
      /** @description Delivered. Answer first, and do the work afterwards. */
      '2XX': {
        headers: {
          [name: string]: unknown;
        };
        content?: never;
      };
      /** @description Any other answer, a redirect too, is a failure, and is retried on the schedule. */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content?: never;
      };
    };
  };
  onDestinationRecovered: {
    parameters: {
      query?: never;
      header: {
        /** @description HMAC-SHA256 of the body in lowercase hex, keyed with the account's whole secret. */
        'X-PdfRelay-Signature': components['parameters']['X-PdfRelay-Signature'];
        /** @description The event type. */
        'X-PdfRelay-Event': components['parameters']['X-PdfRelay-Event'];
        /** @description The message's id. */
        'X-PdfRelay-Message': components['parameters']['X-PdfRelay-Message'];
        /** @description The same for one message to one destination, whatever sends it: use it to drop repeats. */
        'X-PdfRelay-Dedup-Key': components['parameters']['X-PdfRelay-Dedup-Key'];
        /** @description The attempt's number, from 1. */
        'X-PdfRelay-Attempt': components['parameters']['X-PdfRelay-Attempt'];
        /** @description The delivery's id, the same on every attempt: use it to drop repeats. */
        'webhook-id': components['parameters']['webhook-id'];
        /** @description The attempt's time, in Unix seconds. */
        'webhook-timestamp': components['parameters']['webhook-timestamp'];
        /** @description The Standard Webhooks signature; two of them, separated by a space, during a rotation. */
        'webhook-signature': components['parameters']['webhook-signature'];
      };
      path?: never;
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['DestinationRecoveredPayload'];
      };
    };
    responses: {
      /** @description Delivered. Answer first, and do the work afterwards. */
      '2XX': {
        headers: {
          [name: string]: unknown;
        };
        content?: never;
      };
      /** @description Any other answer, a redirect too, is a failure, and is retried on the schedule. */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content?: never;
      };
    };
  };
}
