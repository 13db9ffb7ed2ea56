import { connect, isIP, type Socket } from 'node:net';
import { connect as connectTls, type ConnectionOptions } from 'node:tls';

interface Destination {
  host: string;
  port: number;
  ssl: ConnectionOptions | false | null;
  onConnect: () => void;
}

/** The sockets of one client, so that closing it never depends on a broker's answer. */
export class Sockets {
  private readonly open = new Set<Socket>();
  private closed = false;

  readonly connect = ({ host, port, ssl, onConnect }: Destination): Socket => {
    if (this.closed) throw new Error('the client is closed');
    const socket = ssl
      ? connectTls({ host, port, servername: isIP(host) ? undefined : host, ...ssl }, onConnect)
      : connect({ host, port }, onConnect);
    this.open.add(socket);
    return socket
      .setNoDelay()
      .setKeepAlive(true, 60_000)
      .once('close', () => this.open.delete(socket));
  };

  /** With an error, because that is what makes the client give up the requests that it is waiting on. */
  close(): void {
    this.closed = true;
    for (const socket of this.open) socket.destroy(new Error('the client is closed'));
  }
}
