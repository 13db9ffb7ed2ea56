import { Body, Param, Query } from '@nestjs/common';
import { expect, test } from 'vitest';
import { inputsOf } from './route-inputs.js';

test.each([
  [[], { query: false, body: false }],
  [[Param('id')], { query: false, body: false }],
  [[Param('id'), Query()], { query: true, body: false }],
  [[Body()], { query: false, body: true }],
  [[Query(), Body()], { query: true, body: true }],
])("Nest's metadata still says what a route reads (%#)", (decorators, inputs) => {
  class Routes {
    route() {}
  }
  decorators.forEach((decorate, index) => decorate(Routes.prototype, 'route', index));
  expect(inputsOf(Routes, 'route')).toEqual(inputs);
});
