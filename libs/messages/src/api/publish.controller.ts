import type { IncomingHttpHeaders } from 'node:http';
import { Body, Controller, HttpCode, Post, Res } from '@nestjs/common';
import { CommandBus } from '@nestjs/cqrs';
import { ApiAcceptedResponse, ApiBody, ApiExtraModels, ApiOperation, ApiTags, getSchemaPath } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { Allow, callerOf, WithoutTurns } from '#access';
import { BUILT_IN_TYPES, TypeCache, type MessageTypes } from '#event-types';
import { Clock, InvalidInputError, RequestBody } from '#platform';
import { RecordMessages } from '../commands/record-messages.js';
import { MESSAGE_LIMITS } from '../domain/message.js';
import type { Provenance } from '../domain/provenance.js';
import type { Validation } from '../domain/validate-message.js';
import { attributesOfRequest } from '../envelopes/cloud-event-headers.js';
import { readMessage } from '../envelopes/read-message.js';
import { Outcome, Outcomes, Rejection } from './outcome.dto.js';
import { PublishFailures } from './publish-failures.js';
import { isOneSmallValue, readItem, readMany, readOne } from './read-request.js';

const { requestBytes, requestMessages } = MESSAGE_LIMITS;
const NEW_MESSAGE = { $ref: getSchemaPath('NewMessage') };

@ApiTags('Messages')
@ApiExtraModels(Outcome, Outcomes, Rejection)
@Controller('v1/messages')
export class PublishController {
  constructor(
    private readonly commands: CommandBus,
    private readonly clock: Clock,
    private readonly failures: PublishFailures,
    private readonly types: TypeCache,
  ) {}

  /** The body has no class: the validation that Kafka records get applies, and `data` passes through untouched. */
  @Post()
  @Allow('producer')
  @WithoutTurns()
  @HttpCode(202)
  @ApiOperation({
    summary: 'Publish one message, or an array of them',
    description:
      'Answers after the commit, and is safe to repeat. An invalid message in an array holds up no other. ' +
      'A message may also be a `CloudEvent`: structured, in a batch, or binary with `ce-` headers.',
  })
  @ApiBody({
    schema: { oneOf: [NEW_MESSAGE, { type: 'array', items: NEW_MESSAGE, maxItems: requestMessages }] },
    examples: Object.fromEntries(BUILT_IN_TYPES.map((event) => [event, { $ref: `#/components/examples/${event}` }])),
  })
  @ApiAcceptedResponse({
    description: 'Recorded: an outcome for one message, `data` for an array.',
    schema: { oneOf: [{ $ref: getSchemaPath(Outcome) }, { $ref: getSchemaPath(Outcomes) }] },
  })
  async publish(@Body() body: RequestBody, @Res() reply: FastifyReply): Promise<void> {
    const { headers } = reply.request;
    const from = { actor: callerOf(reply.request).id, traceparent: headers.traceparent?.toString() };
    try {
      const answer = await body.read<Outcome | Outcomes>(requestBytes, (bytes) =>
        isOneSmallValue(bytes) ? this.publishOne(bytes, headers, from) : this.publishMany(bytes, from),
      );
      // Where Nest sends the answer, it notes the request in a WeakMap, which keeps it until the next full collection.
      void reply.send(answer);
    } catch (error) {
      this.failures.note(error);
      throw error;
    }
  }

  private async publishOne(bytes: Buffer, headers: IncomingHttpHeaders, from: Provenance): Promise<Outcome> {
    const [value, receivedAt, by] = [readOne(bytes), this.clock.now(), await this.types.assumed()];
    const again = (_index: number, types: MessageTypes): Validation =>
      readMessage(value, { receivedAt, types, attributes: () => attributesOfRequest(headers) }).validation;
    const [outcome] = await this.commands.execute(
      new RecordMessages([{ validation: again(0, by), ...from }], { by, again }),
    );
    if (!outcome) throw new Error('a message was given no outcome');
    if (outcome.status === 'rejected') throw new InvalidInputError(outcome.errors);
    return outcome;
  }

  private async publishMany(bytes: Buffer, from: Provenance): Promise<Outcomes> {
    const data: Outcomes['data'] = [];
    const [receivedAt, by] = [this.clock.now(), await this.types.assumed()];
    for await (const part of readMany(bytes, { receivedAt, types: by })) {
      const again = (i: number, types: MessageTypes): Validation =>
        readItem(part[i]?.item ?? bytes, { receivedAt, types });
      const messages = part.map(({ validation }) => ({ validation, ...from }));
      data.push(...(await this.commands.execute(new RecordMessages(messages, { by, again }))));
    }
    return { data };
  }
}
