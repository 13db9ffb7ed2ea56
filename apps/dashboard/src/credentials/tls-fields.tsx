import type { ReactNode } from 'react';
import { Button } from '../ui/button.js';
import { Choice } from '../ui/fields.js';
import { Fold } from '../ui/fold.js';
import { Notice } from '../ui/tone.js';
import { Certificates } from './certificates.js';
import { tlsDraftOf, type SavedTls, type TlsDraft } from './drafts.js';
import { PemField } from './pem-field.js';

interface TlsFieldsProps {
  saved: SavedTls;
  /** Undefined keeps what is saved. */
  draft: TlsDraft | undefined;
  moved: boolean;
  onChange: (draft: TlsDraft | undefined) => void;
}

export function TlsFields({ saved, draft, moved, onChange }: TlsFieldsProps): ReactNode {
  const shown = draft ?? tlsDraftOf(saved);
  const askedAgain = moved && Boolean(saved?.expires_at);
  return (
    <Fold
      title="Mutual TLS"
      state={shown.client ? 'On' : shown.ca === null ? 'Off' : 'Authority only'}
      demanded={askedAgain}
    >
      {saved && !draft ? (
        <div className="row spread">
          <Certificates tls={saved} />
          <Button compact onClick={() => onChange(shown)}>
            Replace or remove
          </Button>
        </div>
      ) : (
        <>
          {askedAgain && (
            <Notice tone="warn" role="status">
              The saved certificate and key are not used with another server. Give them again, or switch them off.
            </Notice>
          )}
          {saved && !askedAgain && (
            <div className="row spread">
              <p className="muted small">This replaces all that is saved, so give again each part that you keep.</p>
              <Button compact onClick={() => onChange(undefined)}>
                Keep what is saved
              </Button>
            </div>
          )}
          <Parts draft={shown} onChange={onChange} />
        </>
      )}
    </Fold>
  );
}

function Parts({ draft, onChange }: Pick<TlsFieldsProps, 'onChange'> & { draft: TlsDraft }): ReactNode {
  const { client, ca } = draft;
  return (
    <>
      <Choice
        label="Present a certificate"
        hint="For a server that asks its callers for one."
        checked={client !== null}
        onChange={(checked) => onChange({ ca, client: checked ? { certificate: '', key: '' } : null })}
      />
      {client && (
        <>
          <PemField
            label="Client certificate"
            hint="In PEM, with any intermediates."
            field="tls.client_certificate"
            value={client.certificate}
            onChange={(certificate) => onChange({ ca, client: { ...client, certificate } })}
          />
          <PemField
            label="Private key"
            hint="In PEM, with no passphrase. It is stored encrypted, and never shown again."
            field="tls.client_key"
            value={client.key}
            onChange={(key) => onChange({ ca, client: { ...client, key } })}
          />
        </>
      )}
      <Choice
        label="Trust a private authority"
        hint="For a server whose own certificate is not from a public one."
        checked={ca !== null}
        onChange={(checked) => onChange({ client, ca: checked ? '' : null })}
      />
      {ca !== null && (
        <PemField
          label="Authority’s certificate"
          hint="In PEM. It is trusted in place of the public authorities."
          field="tls.ca"
          value={ca}
          onChange={(text) => onChange({ client, ca: text })}
        />
      )}
    </>
  );
}
