import { ArgumentError, type Device, type DeviceFilter } from '@kernelport/core';

type Traits = Pick<DeviceFilter, 'steps' | 'backends'>;

/** Gives a function the properties by which a registry explains and speeds up a choice. */
export function named(description: string, choose: DeviceFilter, traits: Traits = {}): DeviceFilter {
  return Object.assign((devices: readonly Device[]) => choose(devices), { description, ...traits });
}

function checked(filter: DeviceFilter): DeviceFilter {
  if (typeof filter === 'function') return filter;
  const hint = typeof filter === 'string' ? `. parseFilter(${JSON.stringify(filter)}) makes one from text` : '';
  throw new ArgumentError(`A device filter is a function; got a value of type ${typeof filter}${hint}`);
}

function descriptionOf(filter: DeviceFilter): string {
  return checked(filter).description ?? (filter.name || 'a custom filter');
}

/** Keeps the devices that pass `test`. Errors name the filter by `description`. */
export function where(description: string, test: (device: Device) => boolean): DeviceFilter {
  return named(description, (devices) => devices.filter((device) => test(device)));
}

/** Applies the filters in turn, each to what the last one left. */
export function and(...filters: readonly DeviceFilter[]): DeviceFilter {
  const steps = filters.flatMap((filter) => checked(filter).steps ?? [filter]);
  const limits = filters.map((filter) => filter.backends).filter((backends) => backends !== undefined);
  return named(
    steps.map(descriptionOf).join(',') || 'any device',
    (devices) => steps.reduce((left, step) => step(left), devices),
    { steps, backends: limits[0]?.filter((backend) => limits.every((limit) => limit.includes(backend))) },
  );
}

/** Gives every device that any of the filters returns, once each, in the order of the filters. */
export function or(...filters: readonly DeviceFilter[]): DeviceFilter {
  const description = `(${filters.map(descriptionOf).join(' or ')})`;
  const limited = filters.every((filter) => filter.backends);
  return named(description, (devices) => [...new Set(filters.flatMap((filter) => filter(devices)))], {
    backends: limited ? [...new Set(filters.flatMap((filter) => filter.backends ?? []))] : undefined,
  });
}

/** Keeps the devices that `filter` drops. */
export function not(filter: DeviceFilter): DeviceFilter {
  const description = descriptionOf(filter);
  return named(filter.steps ? `!(${description})` : `!${description}`, (devices) => {
    const dropped = new Set(filter(devices));
    return devices.filter((device) => !dropped.has(device));
  });
}
