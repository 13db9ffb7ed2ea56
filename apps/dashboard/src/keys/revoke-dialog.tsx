import type { ApiKey } from '#client/rest';
import type { ReactNode } from 'react';
import { ActionDialog } from '../session/action-dialog.js';
import { useRead } from '../session/requests.js';
import { useSession } from '../session/session.js';
import { plural } from '../text/format.js';
import { Refusal } from '../ui/states.js';
import { Notice } from '../ui/tone.js';

const MOST_COUNTED = 100;

export function RevokeDialog({ apiKey, onClose }: { apiKey: ApiKey; onClose: () => void }): ReactNode {
  const own = useSession().me.id === apiKey.id;
  const noun = apiKey.kind;
  const links = useRead(['links-of', apiKey.id], (client) =>
    client.listApiKeys({ kind: 'link', created_by: apiKey.id, limit: MOST_COUNTED }),
  );
  return (
    <ActionDialog
      title={`Revoke this ${noun}?`}
      submit={`Revoke ${noun}`}
      idle={links.isPending}
      danger
      act={(client) => client.revokeApiKey(apiKey.id)}
      done={`The ${noun} was revoked.`}
      onClose={onClose}
    >
      <p>
        <strong>{apiKey.name ?? apiKey.id}</strong> stops working within 5 seconds. This cannot be undone.
      </p>
      {links.data && links.data.data.length > 0 && (
        <Notice
          tone="warn"
          role="status"
          title={`This also ends ${links.data.next_cursor ? 'more than ' : ''}${plural(links.data.data.length, 'dashboard link')}`}
        >
          Links stop working with the key that made them, and whoever is using one is signed out.
        </Notice>
      )}
      <Refusal error={links.error} />
      {own && <Notice tone="warn">You are signed in with this key, so you will be signed out.</Notice>}
    </ActionDialog>
  );
}
