import {
  Inject,
  Injectable,
  Optional,
  type CallHandler,
  type ExecutionContext,
  type NestInterceptor,
} from '@nestjs/common';

/**
 * A global module may provide an interceptor under this token, for every route that has `@Operation`. Unlike
 * `APP_INTERCEPTOR`, it leaves the other routes with no interceptor at all, which Nest serves on a shorter path.
 */
export const OPERATION_INTERCEPTOR = Symbol('operation interceptor');

@Injectable()
export class OperationInterceptor implements NestInterceptor {
  constructor(@Optional() @Inject(OPERATION_INTERCEPTOR) private readonly provided?: NestInterceptor) {}

  intercept(context: ExecutionContext, next: CallHandler): ReturnType<NestInterceptor['intercept']> {
    return this.provided ? this.provided.intercept(context, next) : next.handle();
  }
}
