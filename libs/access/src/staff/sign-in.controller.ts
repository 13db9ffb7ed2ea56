import { Controller, Get, Req, Res } from '@nestjs/common';
import { CommandBus } from '@nestjs/cqrs';
import { ApiExcludeController } from '@nestjs/swagger';
import type { FastifyReply, FastifyRequest } from 'fastify';
import type { Counter } from 'prom-client';
import { Log, Metrics, originOfRequest, Public, Settings } from '#platform';
import { describeFailure } from './describe-failure.js';
import { IdentityProvider } from './identity-provider.js';
import { groupsOf, roleOf } from './person.js';
import { StartSession } from './start-session.js';

const FLOW_SECONDS = 900;
/** A path and query of the dashboard, short enough for a cookie. */
const PAGE = /^\/[!"$-~]{0,1000}$/;

/** The dashboard has words for each. */
type Refusal = 'no_group' | 'no_groups_claim' | 'denied' | 'stale' | 'failed';

/** Browsers come here, not programs: every answer is a redirect, to the provider or back to the dashboard. */
@Public()
@ApiExcludeController()
@Controller('v1/sign-in')
export class SignInController {
  private readonly signIns: Counter;

  constructor(
    private readonly provider: IdentityProvider,
    private readonly commands: CommandBus,
    private readonly settings: Settings,
    private readonly log: Log,
    metrics: Metrics,
  ) {
    this.signIns = metrics.counter('staff_sign_ins_total', "Sign-ins with the company's account.", ['outcome']);
    for (const outcome of ['signed_in', 'failed', 'no_groups_claim']) this.signIns.inc({ outcome }, 0);
  }

  @Get()
  async begin(@Req() request: FastifyRequest, @Res() reply: FastifyReply): Promise<void> {
    const base = this.baseOf(request);
    const page = pageOf(queryOf(request));
    try {
      const { url, state, verifier } = await this.provider.begin(callbackOf(base).href);
      setFlowCookie(reply, base, state, String(new URLSearchParams({ verifier, page })), FLOW_SECONDS);
      await redirect(reply, url);
    } catch (error) {
      await redirect(reply, `${base}${page}#${this.fail(error)}`);
    }
  }

  @Get('callback')
  async finish(@Req() request: FastifyRequest, @Res() reply: FastifyReply): Promise<void> {
    const base = this.baseOf(request);
    const callback = callbackOf(base);
    callback.search = String(queryOf(request));
    const state = callback.searchParams.get('state') ?? '';
    const kept = readFlowCookie(request, state);
    const verifier = kept.get('verifier');
    if (verifier === null) return redirect(reply, `${base}/#${this.refuse('stale')}`);
    setFlowCookie(reply, base, state, '', 0);
    const fragment = await this.signIn(callback, state, verifier).catch((error: unknown) => this.fail(error));
    await redirect(reply, `${base}${pageOf(kept)}#${fragment}`);
  }

  /** Gives the fragment by which the dashboard learns the outcome. */
  private async signIn(callback: URL, state: string, verifier: string): Promise<string> {
    if (callback.searchParams.get('error') === 'access_denied') return this.refuse('denied');
    const claims = await this.provider.finish(callback, { state, verifier });
    const groups = groupsOf(claims);
    if (!groups) {
      this.log.warn({ claims: Object.keys(claims) }, 'the identity provider sent no groups claim');
      return this.refuse('no_groups_claim');
    }
    const role = roleOf(groups, this.provider.settings.roles);
    if (!role) return this.refuse('no_group');
    const key = await this.commands.execute(new StartSession({ claims, role }));
    this.signIns.inc({ outcome: 'signed_in' });
    return `session=${key}`;
  }

  private fail(error: unknown): string {
    this.log.error({ cause: describeFailure(error) }, "a sign-in with the company's account failed");
    return this.refuse('failed');
  }

  private refuse(outcome: Refusal): string {
    this.signIns.inc({ outcome });
    return `refused=${outcome}`;
  }

  private baseOf(request: FastifyRequest): string {
    return this.settings.publicUrl ?? originOfRequest(request);
  }
}

function callbackOf(base: string): URL {
  return new URL(`${base}/v1/sign-in/callback`);
}

function queryOf({ url }: FastifyRequest): URLSearchParams {
  return new URL(url, 'http://localhost').searchParams;
}

function pageOf(fields: URLSearchParams): string {
  const page = fields.get('page') ?? '';
  return PAGE.test(page) ? page : '/';
}

async function redirect(reply: FastifyReply, url: string): Promise<void> {
  await reply.header('cache-control', 'no-store').redirect(url, 302);
}

/** The cookie ties the provider's answer to the browser that asked. Each flow has its own, so tabs do not mix. */
function setFlowCookie(reply: FastifyReply, base: string, state: string, value: string, seconds: number): void {
  const { pathname, protocol } = callbackOf(base);
  const flags = `Path=${pathname}; Max-Age=${seconds}; HttpOnly; SameSite=Lax${protocol === 'https:' ? '; Secure' : ''}`;
  void reply.header('set-cookie', `pdfrelay-sign-in-${state}=${value}; ${flags}`);
}

function readFlowCookie({ headers }: FastifyRequest, state: string): URLSearchParams {
  const start = `pdfrelay-sign-in-${state}=`;
  const cookie = headers.cookie?.split(/; */).find((each) => each.startsWith(start));
  return new URLSearchParams(cookie?.slice(start.length));
}
