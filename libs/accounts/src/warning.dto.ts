import { TextField } from '#platform';

export class Warning {
  @TextField('The field of the request that it is about.')
  field!: string;

  @TextField('What will not work, and what to do. It can hold a form of the secret, so do not log it.')
  message!: string;
}
