import { readStoredMessages, type StoredMessage } from '#messages';
import { isId, NotFoundError, type Session } from '#platform';

export async function requireMessage(session: Session, accountId: string, id: string): Promise<StoredMessage> {
  const [message] = await readStoredMessages(session, isId('msg', id) ? [id] : []);
  if (message?.accountId !== accountId) throw new NotFoundError('This account has no such message.');
  return message;
}
