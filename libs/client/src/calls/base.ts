import type { WithEtag } from '../resources.js';
import type { Call, Method } from '../transport.js';

/** The ways to call a route. Each other file of this folder adds one subject's methods, and `Client` has them all. */
export abstract class BaseCalls {
  protected abstract exchange<Result>(
    method: Method,
    route: string,
    call: Call,
  ): Promise<{ body: Result; headers: Headers }>;

  /** Any call, for JSON that is text already or a route that this version does not know. */
  async request<Result>(method: Method, route: string, call: Call = {}): Promise<Result> {
    return (await this.exchange<Result>(method, route, call)).body;
  }

  protected read<Result>(route: string, query?: object): Promise<Result> {
    return this.request('GET', route, { query });
  }

  protected write<Result>(method: Method, route: string, body: object, call: Call = {}): Promise<Result> {
    return this.request(method, route, { ...call, body: JSON.stringify(body) });
  }

  protected async withEtag<Result>(method: Method, route: string, call: Call = {}): Promise<WithEtag<Result>> {
    const { body, headers } = await this.exchange<Result>(method, route, call);
    // A proxy that compresses the answer marks its ETag as weak, and If-Match takes no weak one.
    return { ...body, etag: headers.get('etag')?.replace(/^W\//, '') };
  }
}
