import type { DriverKernel, WorkGroupInfo } from '../contract/driver.js';
import type { Language } from '../contract/language.js';
import type { Probe } from '../contract/plugin.js';
import type { KernelSignature } from '../contract/signature.js';
import type { OpenDevice } from '../runtime/open-device.js';
import { driverPreparer, driverRunner } from './driver-runner.js';
import { type BoundProbe, probedPreparer, probedRunner } from './probed-runner.js';
import type { Preparer, Runner } from './runner.js';

/** What the kernels of one build share. */
export interface Origin {
  readonly openDevice: OpenDevice;
  /** The language that the user wrote, whose rules a launch follows. */
  readonly language: Language;
  readonly probes: readonly Probe[];
}

/** One kernel on one device, ready to launch. */
export class Executable {
  readonly signature: KernelSignature;
  readonly workGroupInfo: WorkGroupInfo;
  readonly takesNull: boolean;
  /** The positions of the parameters that users see. */
  readonly visible: readonly number[];
  readonly run: Runner;
  readonly prepare: Preparer;

  constructor(
    readonly origin: Origin,
    { signature, workGroupInfo, takesNull = false }: Pick<DriverKernel, 'signature' | 'workGroupInfo' | 'takesNull'>,
    runner: Runner,
    preparer: Preparer,
    /** Absent for a translated kernel, which has one for each variant. */
    readonly driverKernel?: DriverKernel,
  ) {
    this.signature = signature;
    this.workGroupInfo = workGroupInfo;
    this.takesNull = takesNull;
    const { name, parameters } = signature;
    const probes: BoundProbe[] = origin.probes
      .map((probe) => ({ probe, index: parameters.findIndex((parameter) => parameter.name === probe.parameter) }))
      .filter(({ index }) => index >= 0);
    this.visible = [...parameters.keys()].filter((i) => !probes.some(({ index }) => index === i));
    const used = probes.filter(({ index }) => !parameters[index].optional);
    this.run = used.length > 0 ? probedRunner(name, used, runner) : runner;
    this.prepare = used.length > 0 ? probedPreparer(origin.openDevice, used, preparer) : preparer;
  }

  static of(origin: Origin, kernel: DriverKernel): Executable {
    return new Executable(origin, kernel, driverRunner(kernel), driverPreparer(kernel), kernel);
  }
}
