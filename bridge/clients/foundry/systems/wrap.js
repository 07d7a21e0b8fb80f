/**
 * Put `wrapper` around a method. Foundry does not wait for hooks, so this is the only way to hold damage back.
 * @param {any} owner
 * @param {string} method
 * @param {(self: any, proceed: (...values: any[]) => any, ...values: any[]) => unknown} wrapper
 */
export function wrap(owner, method, wrapper) {
  const original = owner[method];
  owner[method] = function (/** @type {unknown[]} */ ...values) {
    return wrapper(this, original.bind(this), ...values);
  };
}
