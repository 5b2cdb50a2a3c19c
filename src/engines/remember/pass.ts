import { type Domain, memberAtLeast } from "../../model/domain.js";
import { Allocator, type Field, type Layout } from "./layout.js";
import type { Plan, Stage } from "./plan.js";
import { Assembler, execute, type Instruction } from "./routine.js";
import type { StateTable } from "./table.js";

/** In units of work. In a table too large for the processor's caches, a step waits for memory. */
const WORK = { step: 5, instruction: 0.5, word: 0.5, farStep: 8, compiling: 3000, compilingPerInstruction: 400 };
const LEAST_FAR_BYTES = 4_000_000;

/** A field, with the register that holds its value. */
interface Port extends Omit<Field, "live"> {
  readonly register: number;
  readonly min: number;
}

/** A stage, ready to run. */
class Transition {
  /** The key of the state that the latest step led to. */
  readonly key: Int32Array;
  readonly layout: Layout;
  readonly domain: Domain;
  readonly workPerStep: number;
  readonly workToCompile: number;
  private readonly registers: Float64Array;
  private readonly opening: readonly Instruction[];
  private readonly body: readonly Instruction[];
  private readonly inputs: readonly Port[];
  private readonly outputs: readonly Port[];
  /** The parts of the key that the open state passes on. */
  private readonly base: Int32Array;
  private readonly cursor: number;
  private readonly ends: readonly [first: number, last: number];

  constructor({ value, first, last, checks, domain, read }: Stage, layout: Layout) {
    const assembler = new Assembler(value.stage);
    const portOf = ({ live, word, shift, mask, scale }: Field): Port => {
      return { word, shift, mask, scale, register: assembler.registerOf(live.formula), min: live.min };
    };
    // A part with only one value has no field.
    for (const { formula, min } of read) assembler.initial[assembler.registerOf(formula)] = min;
    this.inputs = layout.read.map(portOf);
    this.cursor = assembler.registerOf(value);
    this.ends = [assembler.registerOf(first), assembler.registerOf(last)];
    this.opening = assembler.takeRoutine();
    for (const check of checks) assembler.check(check);
    this.outputs = layout.added.map(portOf);
    this.body = assembler.takeRoutine();
    this.registers = Float64Array.from(assembler.initial);
    this.layout = layout;
    this.domain = domain;
    this.key = new Int32Array(layout.kept.length);
    this.base = new Int32Array(layout.kept.length);
    const length = this.body.length + this.outputs.length;
    this.workPerStep = Math.ceil(WORK.step + WORK.instruction * length + WORK.word * this.key.length);
    this.workToCompile = WORK.compiling + WORK.compilingPerInstruction * length;
  }

  /** The ends of the loop for the open state. */
  get first(): number {
    return this.registers[this.ends[0]];
  }

  get last(): number {
    return this.registers[this.ends[1]];
  }

  /** Makes a state the one that steps start from. */
  open({ keys, words }: StateTable, entry: number): void {
    const { registers, inputs, base } = this;
    const { kept } = this.layout;
    const start = entry * words;
    for (let index = 0; index < inputs.length; index++) {
      const { register, word, shift, mask, scale, min } = inputs[index];
      registers[register] = (scale === 1 ? min : registers[register]) + ((keys[start + word] >>> shift) & mask) * scale;
    }
    for (let word = 0; word < base.length; word++) base[word] = word < words ? keys[start + word] & kept[word] : 0;
    execute(this.opening, registers);
  }

  /** Whether the checks allow a value. If so, `key` is where it leads. */
  step(value: number): boolean {
    const { registers, outputs, key, base } = this;
    registers[this.cursor] = value;
    if (!execute(this.body, registers)) return false;
    for (let word = 0; word < key.length; word++) key[word] = base[word];
    for (let index = 0; index < outputs.length; index++) {
      const { register, word, shift, mask, scale, min } = outputs[index];
      const offset = registers[register] - min;
      key[word] |= ((scale === 1 ? offset : offset / scale) & mask) << shift;
    }
    return true;
  }
}

/** What passes add to. */
export interface Meter {
  work: number;
  nodes: number;
}

/** A plan's transitions, each made when it is first reached. */
export class Transitions {
  private readonly stages: readonly Stage[];
  private readonly meter: Meter;
  private readonly allocator: Allocator = new Allocator();
  private readonly made: Transition[] = [];

  constructor({ stages }: Plan, meter: Meter) {
    this.stages = stages;
    this.meter = meter;
  }

  /** A pass through the stage at `index`. Those before it have had one. */
  pass(index: number, from: StateTable): Pass {
    const { made, stages, meter } = this;
    if (index === made.length) {
      made.push(new Transition(stages[index], this.allocator.next(stages[index])));
      meter.work += made[index].workToCompile;
    }
    return new Pass(made[index], from, meter);
  }
}

/** Is told of a step from the state `entry`, by `value`, to the state `key`. Says whether the pass may go on. */
type Visitor = (key: Int32Array, entry: number, value: number) => boolean;

/** Takes every step that one stage allows from the states of a table, always in the same order. */
export class Pass {
  readonly transition: Transition;
  readonly from: StateTable;
  private readonly meter: Meter;
  private readonly workPerStep: number;
  private entry = 0;
  /** The next value to try for that entry, or -Infinity if it has not been opened. */
  private value = -Infinity;

  constructor(transition: Transition, from: StateTable, meter: Meter) {
    this.transition = transition;
    this.from = from;
    this.meter = meter;
    this.workPerStep = transition.workPerStep + (from.bytes > LEAST_FAR_BYTES ? WORK.farStep : 0);
  }

  get isDone(): boolean {
    return this.entry === this.from.size;
  }

  /** Goes on until it is done, or `visit` says no, or about `budget` units of work are spent. */
  advance(budget: number, visit: Visitor): void {
    const { transition, from, meter, workPerStep } = this;
    const { domain, key } = transition;
    const allowed = Math.ceil(budget / workPerStep);
    let { entry, value } = this;
    let opened = 0;
    let tried = 0;
    states: for (; entry < from.size && tried + opened < allowed; entry++, value = -Infinity) {
      transition.open(from, entry);
      if (value === -Infinity) {
        opened++;
        value = transition.first;
      }
      for (const { last } = transition; ; ) {
        if (domain.length > 2) value = memberAtLeast(domain, value);
        if (value > last) break;
        if (tried + opened >= allowed) break states;
        tried++;
        const current = value++;
        if (transition.step(current) && !visit(key, entry, current)) break states;
      }
    }
    this.entry = entry;
    this.value = value;
    meter.nodes += tried;
    meter.work += (tried + opened) * workPerStep;
  }
}
