import { Module, type DynamicModule } from '@nestjs/common';
import type { OidcSettings } from '#platform';
import { IdentityProvider } from './identity-provider.js';
import { SignInController } from './sign-in.controller.js';
import { StartSessionHandler } from './start-session.js';

@Module({ controllers: [SignInController], providers: [StartSessionHandler] })
export class StaffSignInModule {
  static with(oidc: OidcSettings): DynamicModule {
    return {
      module: StaffSignInModule,
      providers: [{ provide: IdentityProvider, useValue: new IdentityProvider(oidc) }],
    };
  }
}
