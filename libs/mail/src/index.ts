export { MailModule } from './mail.module.js';
export { mailMigrations } from './migrations.js';
