// Loaded into each server of a chaos run. Every SIGUSR2 steps its clock: two hours ahead, right, two hours back, right.
const STEPS = [0, 7_200_000, 0, -7_200_000];
const RealDate = Date;
let signals = 0;
const now = () => RealDate.now() + STEPS[signals % STEPS.length];

globalThis.Date = new Proxy(RealDate, {
  construct: (target, values, newTarget) => Reflect.construct(target, values.length > 0 ? values : [now()], newTarget),
  get: (target, name) => (name === 'now' ? now : target[name]),
});
process.on('SIGUSR2', () => signals++);
