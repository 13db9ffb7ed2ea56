import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Child } from './child.js';
import { temporaryFolder } from './cleanup.js';
import { freePort } from './free-port.js';
import { programPath } from './programs.js';

export interface NginxOptions {
  /** Directives for the `server` block, such as `keepalive_timeout 1s; location / { return 204; }`. */
  server: string;
  /** Parameters for its `listen` directive, such as `ssl` or `http2`. */
  listen?: string;
  /** Directives for the `http` block, such as an `upstream`. */
  http?: string;
}

export interface Nginx {
  origin: string;
  /** Replaces the worker, as `nginx -s reload` does. The old one closes its idle connections. */
  reload(): Promise<void>;
}

/** A real nginx on loopback, stopped at clean-up. Guard the test with `lacks('nginx')`. */
export async function startNginx({ server, listen = '', http = '' }: NginxOptions): Promise<Nginx> {
  const folder = temporaryFolder('nginx');
  const port = await freePort();
  const temporaryPaths = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((use) => `${use}_temp_path ${use};`);
  writeFileSync(
    join(folder, 'nginx.conf'),
    `daemon off;
     pid nginx.pid;
     error_log stderr notice;
     worker_rlimit_nofile 4096;
     events { worker_connections 4096; }
     http {
       access_log off;
       ${temporaryPaths.join(' ')}
       ${http}
       server { listen 127.0.0.1:${port} ${listen}; ${server} }
     }`,
  );
  // Detached, so that the signal that ends it reaches its workers too.
  const child = new Child(programPath('nginx'), ['-p', folder, '-c', 'nginx.conf', '-e', 'stderr'], { detached: true });
  const workersStarted = (): number => child.output.match(/start worker process \d+/g)?.length ?? 0;
  await child.waitUntil('start', workersStarted);

  return {
    origin: `${/\bssl\b/.test(listen) ? 'https' : 'http'}://127.0.0.1:${port}`,
    async reload() {
      const before = workersStarted();
      // Workers ignore this signal.
      child.signal('SIGHUP');
      await child.waitUntil('reload', () => workersStarted() > before);
    },
  };
}
