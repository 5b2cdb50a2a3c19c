import type { Context } from "../context.js";
import { translatePriced } from "../expressions/comprehension.js";
import { binder } from "../expressions/patterns.js";
import { Fault } from "../fault.js";
import type { StatementOf } from "../reading/syntax.js";

/**
 * Declares `let name(parameters) = body`. The body is translated once, and a call gives the parameters their values as a
 * `for` does. With no recursion, no call of it can begin while its body is being evaluated.
 */
export function declareFunction({ name, parameters, body }: StatementOf<"function">, context: Context): void {
  const { scope, budget, extent } = context;
  if (scope.functions.has(name.text)) throw new Fault(name.start, `the function \`${name.text}\` is already declared`);
  scope.functions.set(name.text, undefined);
  const taken = new Set<string>();
  const binders = parameters.map((parameter) => binder(parameter, taken, context));
  const [[value, parts], expansion] = extent.measure(name.start, () => translatePriced(body, context));
  scope.loops.length = 0;

  scope.functions.set(name.text, {
    translateCall(inputs, start) {
      if (inputs.length !== parameters.length) {
        const form = `${name.text}(${parameters.map((parameter) => ("text" in parameter ? parameter.text : "[…]")).join(", ")})`;
        const wanted = `${parameters.length} argument${parameters.length === 1 ? "" : "s"}`;
        throw new Fault(start, `\`${form}\` takes ${wanted}, but got ${inputs.length}`);
      }
      extent.include(expansion, start);
      const thunks = inputs.map(context.translate);
      const call = { text: name.text, start };
      return () => {
        const given = thunks.map((thunk) => thunk());
        budget.step(1, start);
        budget.enterCall();
        try {
          for (const [position, bind] of binders.entries()) bind(given[position], position);
          const result = value();
          if (typeof result === "object") budget.grow(parts, start);
          return result;
        } catch (fault) {
          if (fault instanceof Fault) fault.call = call;
          throw fault;
        } finally {
          budget.leaveCall();
        }
      };
    },
  });
}
