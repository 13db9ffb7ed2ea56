import { Component, type ReactNode } from 'react';
import { Button } from '../ui/button.js';
import { Page } from '../ui/page.js';
import { Empty } from '../ui/states.js';

/** Keeps the navigation on the screen when a page throws. React has no hook for this. */
export class CrashGuard extends Component<{ children: ReactNode }, { crashed: boolean }> {
  override state = { crashed: false };

  static getDerivedStateFromError(): { crashed: boolean } {
    return { crashed: true };
  }

  override render(): ReactNode {
    if (!this.state.crashed) return this.props.children;
    return (
      <Page title="Something went wrong">
        <Empty
          framed
          icon="alert"
          title="This page could not be shown"
          action={<Button onClick={() => location.reload()}>Reload</Button>}
        >
          Your webhooks are not affected. Reload the page, and tell pdfRelay support if it happens again.
        </Empty>
      </Page>
    );
  }
}
