import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Child, run, type ChildOptions } from './child.js';
import { findProgram, programPath } from './programs.js';

const POM = fileURLToPath(new URL('kafka.pom.xml', import.meta.url));
const CACHE = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'pdfrelay-webhooks');
const JARS = join(CACHE, `kafka-${createHash('sha256').update(readFileSync(POM)).digest('hex').slice(0, 12)}`);

/** A small heap, and only the quick compiler: these JVMs are short-lived and share the cores with the tests. */
const JVM_FLAGS = ['-Xmx512m', '-XX:+UseSerialGC', '-XX:TieredStopAtLevel=1', '-XX:-UsePerfData'];

export function canStartKafka(): boolean {
  return findProgram('java') !== undefined && (existsSync(JARS) || findProgram('mvn') !== undefined);
}

/** The folder appears whole or not at all, so a download that was cut short is never taken for a cache. */
async function fetchJars(): Promise<void> {
  console.log(`Fetching Apache Kafka with Maven into ${JARS} (once)`);
  mkdirSync(CACHE, { recursive: true });
  const partial = mkdtempSync(join(CACHE, 'partial-'));
  try {
    const goal = ['dependency:copy-dependencies', '-DincludeScope=runtime', `-DoutputDirectory=${partial}`];
    await run(programPath('mvn'), ['--batch-mode', '--quiet', '--file', POM, ...goal]);
    if (!existsSync(JARS)) renameSync(partial, JARS);
  } finally {
    rmSync(partial, { recursive: true, force: true });
  }
}

async function javaArguments(mainClass: string, args: string[]): Promise<string[]> {
  if (!existsSync(JARS)) await fetchJars();
  return [...JVM_FLAGS, '-cp', join(JARS, '*'), mainClass, ...args];
}

/** Runs one of Apache Kafka's own tools, such as `org.apache.kafka.tools.ConsoleProducer`, to its end. */
export async function runKafkaTool(mainClass: string, args: string[], options?: ChildOptions): Promise<string> {
  return run(programPath('java'), await javaArguments(mainClass, args), options);
}

export async function spawnBroker(propertiesFile: string, jvmFlags: string[] = []): Promise<Child> {
  return new Child(programPath('java'), [...jvmFlags, ...(await javaArguments('kafka.Kafka', [propertiesFile]))]);
}
