import { type Device, NoDeviceError, PluginRegistry, type Unavailable } from '@kernelport/core';
import { parseFilter, ranked } from '@kernelport/device-filter';
import { type Command, UsageError } from '../command-line.js';
import { loadPlugins } from '../plugins.js';

function formatBytes(bytes: number): string {
  const power = Math.min(Math.floor(Math.log2(bytes || 1) / 10), 4);
  return `${Number((bytes / 1024 ** power).toFixed(1))} ${['B', 'KiB', 'MiB', 'GiB', 'TiB'][power]}`;
}

function formatDevice(device: Device): string {
  const { limits, platform } = device;
  const kind = [device.type, device.fallback && 'fallback', device.byteOrder === 'big' && 'big-endian'];
  const sizes = [
    `${formatBytes(limits.maxBufferBytes)} a buffer`,
    `${formatBytes(limits.localMemoryBytes)} of local memory`,
    `${limits.maxGroupItems} items a group`,
  ];
  return `${device.id}  ${device.name} (${kind.filter(Boolean).join(', ')})
  platform   ${platform.name}, ${platform.version}
  languages  ${device.languages.join(', ')}
  features   ${[...device.features].join(', ') || 'none'}
  limits     ${sizes.join(', ')}`;
}

function formatUnavailable({ backend, reason, remedy }: Unavailable): string {
  return `${backend} is unavailable\n  reason     ${reason}\n  remedy     ${remedy}`;
}

export const devices: Command = {
  name: 'devices',
  summary: 'List the devices, best first, and say why a backend is missing.',
  usage: '[options]',
  options: ['json', 'device'],

  async run({ options, operands }) {
    if (operands.length > 0) throw new UsageError(`Unexpected "${operands[0]}". To try a filter, use --device`);
    const filter = options.device === undefined ? ranked() : parseFilter(options.device);
    const { devices: present, unavailable } = await new PluginRegistry(await loadPlugins(options)).discover();
    const devices = filter(present);
    if (options.json) {
      const plain = devices.map((device) => ({ ...device, features: [...device.features] }));
      console.log(JSON.stringify({ devices: plain, unavailable }, undefined, 2));
    } else {
      console.log([...devices.map(formatDevice), ...unavailable.map(formatUnavailable)].join('\n\n'));
    }
    if (devices.length === 0) throw new NoDeviceError(`No device matches ${filter.description}`, present, unavailable);
  },
};
