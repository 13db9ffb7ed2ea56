import { writeFile } from 'node:fs/promises';
import { readCatalogue } from './read-catalogue.js';
import { EVENTS_PAGE, renderEventsPage } from './render-page.js';

await writeFile(EVENTS_PAGE, await renderEventsPage(readCatalogue()));
