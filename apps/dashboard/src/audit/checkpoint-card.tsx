import type { ReactNode } from 'react';
import { useLive } from '../session/requests.js';
import { plural } from '../text/format.js';
import { Code } from '../ui/code.js';
import { Copyable } from '../ui/copy.js';
import { Card, Facts } from '../ui/page.js';
import { Loaded } from '../ui/states.js';
import { Badge } from '../ui/tone.js';
import { WitnessedCheckpoint } from './witnessed-checkpoint.js';

export function SignedBadge({ signed }: { signed: boolean }): ReactNode {
  return signed ? (
    <Badge tone="good" icon="shield" label="Signed" />
  ) : (
    <Badge tone="warn" icon="alert" label="Unsigned" />
  );
}

export function CheckpointCard(): ReactNode {
  const query = useLive(['checkpoint'], (client) => client.getCheckpoint());
  return (
    <Card title="Latest checkpoint" actions={query.data && <SignedBadge signed={Boolean(query.data.public_key)} />}>
      <Loaded query={query}>
        {(checkpoint) => (
          <>
            <Facts
              of={{
                Covers: plural(checkpoint.size, 'event'),
                'Merkle root': <Copyable text={checkpoint.root} what="the root" />,
                'Public key': checkpoint.public_key ? (
                  <Copyable text={checkpoint.public_key} what="the public key" />
                ) : (
                  'None: the service refuses to sign this history. Its log says why.'
                ),
              }}
            />
            {checkpoint.public_key && (
              <details>
                <summary>Keep this checkpoint</summary>
                <div className="stack tight">
                  <p className="muted">
                    This page reports what the server says. For proof, save this to a file outside the service, and
                    later run <code>pdfrelay-webhooks audit verify</code> on an export with <code>--checkpoint</code>.
                  </p>
                  <Code text={JSON.stringify(checkpoint)} what="the checkpoint" />
                </div>
              </details>
            )}
            {checkpoint.public_key && <WitnessedCheckpoint />}
          </>
        )}
      </Loaded>
    </Card>
  );
}
