export { witnessesMigrations } from './migrations.js';
export { WitnessesModule } from './witnesses.module.js';
