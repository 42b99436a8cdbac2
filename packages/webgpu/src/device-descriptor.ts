/**
 * What to give an adapter's `requestDevice` for a device that you will lend to `webgpu({ device })`: all of the
 * adapter's features and limits. A device has only those that it asks for, and kernels are held to them.
 */
export function deviceDescriptorFor<Descriptor>(adapter: {
  readonly features: Iterable<string>;
  readonly limits: object;
  requestDevice(descriptor?: Descriptor): unknown;
}): Descriptor {
  const requiredLimits: Record<string, number> = {};
  for (const name in adapter.limits) requiredLimits[name] = (adapter.limits as Record<string, number>)[name];
  return { requiredFeatures: [...adapter.features], requiredLimits } as Descriptor;
}
