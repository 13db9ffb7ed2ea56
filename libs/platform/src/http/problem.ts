import { STATUS_CODES } from 'node:http';
import { ApiProperty } from '@nestjs/swagger';
import { KEY_REFUSALS, type KeyRefusal } from '../errors.js';
import { IntegerField, TextField } from './fields.js';

export const PROBLEM_TYPE = 'application/problem+json';

export class FieldProblem {
  @TextField('The field, filter or path parameter at fault; `body` for the body as a whole.')
  field!: string;

  @TextField('The rule that it breaks.')
  message!: string;
}

/** An error as RFC 9457 describes it. */
export class Problem {
  @TextField('Always `about:blank`: the status says what kind of problem it is.')
  type!: string;

  @TextField('The name of the status.')
  title!: string;

  @IntegerField('The HTTP status.')
  status!: number;

  @TextField('The cause, and the way out.')
  detail!: string;

  @ApiProperty({ description: 'For invalid input: each field at fault.', type: [FieldProblem], required: false })
  errors?: readonly FieldProblem[];

  @ApiProperty({ description: 'For a key that does not work: why.', enum: KEY_REFUSALS, required: false })
  reason?: KeyRefusal;
}

export function problem(status: number, detail: string, errors?: readonly FieldProblem[]): Problem {
  return { type: 'about:blank', title: STATUS_CODES[status] ?? 'Error', status, detail, errors };
}
