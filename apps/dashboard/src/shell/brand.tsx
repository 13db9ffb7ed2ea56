import type { ReactNode } from 'react';
import logo from '../logo.svg';

export function Brand(): ReactNode {
  return (
    <>
      <img src={logo} alt="" width={26} height={26} />
      <span>
        pdfRelay <span className="muted">Webhooks</span>
      </span>
    </>
  );
}
