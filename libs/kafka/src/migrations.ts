export const kafkaMigrations = [];
