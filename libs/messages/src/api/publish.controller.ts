import { Body, Controller, HttpCode, Post } from '@nestjs/common';
import { CommandBus } from '@nestjs/cqrs';
import { ApiAcceptedResponse, ApiBody, ApiExtraModels, ApiOperation, ApiTags, getSchemaPath } from '@nestjs/swagger';
import { Allow, Caller, Clock, EVENT_TYPES, InvalidInputError, RequestBody, type CallerKey } from '#platform';
import { RecordMessages } from '../commands/record-messages.js';
import { MESSAGE_LIMITS } from '../domain/message.js';
import { parseMessageBytes, tooLarge } from '../domain/parse-message-bytes.js';
import { Outcome, Outcomes, Rejection } from './outcome.dto.js';

const { messageBytes, requestBytes, requestMessages } = MESSAGE_LIMITS;
const NEW_MESSAGE = { $ref: getSchemaPath('NewMessage') };

@ApiTags('Messages')
@ApiExtraModels(Outcome, Outcomes, Rejection)
@Controller('v1/messages')
export class PublishController {
  constructor(
    private readonly commands: CommandBus,
    private readonly clock: Clock,
  ) {}

  /** The body has no class: the validation that Kafka records get applies, and `data` passes through untouched. */
  @Post()
  @Allow('producer')
  @HttpCode(202)
  @ApiOperation({
    summary: 'Publish one message, or an array of them',
    description: 'Answers after the commit, and is safe to repeat. An invalid message in an array holds up no other.',
  })
  @ApiBody({
    schema: { oneOf: [NEW_MESSAGE, { type: 'array', items: NEW_MESSAGE, maxItems: requestMessages }] },
    examples: Object.fromEntries(EVENT_TYPES.map((event) => [event, { $ref: `#/components/examples/${event}` }])),
  })
  @ApiAcceptedResponse({
    description: 'Recorded: an outcome for one message, `data` for an array.',
    schema: { oneOf: [{ $ref: getSchemaPath(Outcome) }, { $ref: getSchemaPath(Outcomes) }] },
  })
  publish(@Body() body: RequestBody, @Caller() { id: actor }: CallerKey): Promise<Outcome | Outcomes> {
    return body.read(requestBytes, async (bytes) => {
      const parsed = parse(bytes);
      const values: unknown[] = Array.isArray(parsed) ? parsed : [parsed];
      const receivedAt = this.clock.now();
      const data = await this.commands.execute(
        new RecordMessages(values.map((value) => ({ value, receivedAt, actor }))),
      );

      const [only] = data;
      if (Array.isArray(parsed) || !only) return { data };
      if (only.status === 'rejected') throw new InvalidInputError(only.errors);
      return only;
    });
  }
}

function parse(bytes: Buffer): unknown {
  if (bytes.length === 0) return {};
  const parsed = parseMessageBytes(bytes, requestBytes);
  if (!parsed.ok) throw new InvalidInputError(parsed.errors.map(({ message }) => ({ field: 'body', message })));
  const { value } = parsed;
  if (!Array.isArray(value) && bytes.length > messageBytes) {
    throw new InvalidInputError([{ field: 'message', message: tooLarge(bytes.length, messageBytes) }]);
  }
  if (Array.isArray(value) && value.length > requestMessages) {
    const message = `has ${value.length} messages, where the limit is ${requestMessages} a request`;
    throw new InvalidInputError([{ field: 'body', message }]);
  }
  return value;
}
