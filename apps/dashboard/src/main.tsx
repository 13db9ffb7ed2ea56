import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { BrowserRouter } from 'react-router';
import { applyLook } from './embedding/apply-look.js';
import { PAGES_PATH } from './navigation/service-address.js';
import { findCredential } from './session/current-credential.js';
import { App } from './shell/routes.js';
import './styles/index.css';
import { Toasts } from './ui/toast.js';

// Before the router starts, so that it never sees the token in the address.
await findCredential();
applyLook();

createRoot(document.body.appendChild(document.createElement('div'))).render(
  <StrictMode>
    <BrowserRouter basename={PAGES_PATH}>
      <Toasts>
        <App />
      </Toasts>
    </BrowserRouter>
  </StrictMode>,
);
