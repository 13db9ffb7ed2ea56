import { applyDecorators, HttpCode, UseInterceptors, type Type } from '@nestjs/common';
import { RouteConfig } from '@nestjs/platform-fastify';
import { ApiOperation, ApiResponse, getSchemaPath } from '@nestjs/swagger';
import { OperationInterceptor } from './operation-interceptor.js';
import { Problem, PROBLEM_TYPE } from './problem.js';

export interface OperationOptions {
  /** 200 unless given. */
  status?: number;
  returns?: Type;
  description?: string;
  /** When the route answers 409. */
  conflict?: string;
  /** The most that its body may be, if that is more than the usual 64 KiB. */
  bodyBytes?: number;
}

/**
 * Sets a route's status and describes it. The method's name becomes the `operationId`; the errors that any route can
 * give are added when the document is built.
 */
export function Operation(summary: string, options: OperationOptions = {}): MethodDecorator {
  const { status = 200, returns, description, conflict, bodyBytes } = options;
  return applyDecorators(
    HttpCode(status),
    RouteConfig({ bodyBytes }),
    UseInterceptors(OperationInterceptor),
    ApiOperation({ summary, description }),
    ApiResponse({ status, type: returns, description: status === 202 ? 'Recorded; it happens next.' : 'Done.' }),
    ...(conflict ? [ApiResponse({ status: 409, ...problemResponse(conflict) })] : []),
  );
}

export function problemResponse(description: string): {
  description: string;
  content: Record<string, { schema: { $ref: string } }>;
} {
  return { description, content: { [PROBLEM_TYPE]: { schema: { $ref: getSchemaPath(Problem) } } } };
}
