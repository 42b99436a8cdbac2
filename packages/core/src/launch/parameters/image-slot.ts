import type { ImageBinding } from '../../contract/binding.js';
import type { ImageParameter } from '../../contract/signature.js';
import { ArgumentError, DisposedError } from '../../errors.js';
import { ComputeImage } from '../../image.js';
import { IMAGE_FORMATS } from '../../layout/formats.js';
import type { Scheduler } from '../../runtime/scheduler.js';
import { type PendingLaunch, Slot, type SlotOwner } from './slot.js';

/** An image, a texture or a storage texture. */
export class ImageSlot extends Slot<ImageParameter> {
  readonly initialBinding = undefined;
  readonly #scheduler: Scheduler;
  #binding: ImageBinding | undefined;

  constructor(parameter: ImageParameter, index: number, owner: SlotOwner) {
    super(parameter, index, owner);
    this.#scheduler = owner.scheduler;
  }

  protected bindArgument(image: unknown, launch: PendingLaunch): void {
    if (!(image instanceof ComputeImage)) throw this.refusal('takes an image, from createImage', image);
    this.#check(image);
    if (this.parameter.optional) return;
    this.#checkSharing(image, launch);
    launch.spans[this.index] = image.span;
    const { format, dimension, size } = image;
    const last = this.#binding;
    if (last?.format === format && last.size.every((length, i) => length === size[i])) return;
    this.#binding = { kind: 'image', format, dimension, size };
    launch.setBinding(this.index, this.#binding, 0);
  }

  #check(image: ComputeImage): void {
    const { dimension, format, sampleType } = this.parameter;
    if (image.context.scheduler !== this.#scheduler) {
      throw new ArgumentError(`${this.subject} got an image of another context`);
    }
    if (image.disposed) throw new DisposedError(`${this.subject} got an image that has been disposed`);
    if (image.dimension !== dimension) throw this.refusal(`takes a ${dimension} image`, image);
    if (format && image.format !== format) throw this.refusal(`takes an image of ${format}`, image);
    if (sampleType && IMAGE_FORMATS[image.format].sampleType !== sampleType) {
      const formats = sampleType === 'float' ? 'float, unorm or snorm' : sampleType;
      throw this.refusal(`takes an image of a ${formats} format`, image);
    }
  }

  /** Reads go through a cache that does not see writes, so no API defines the result. */
  #checkSharing({ span }: ComputeImage, { spans, modes }: PendingLaunch): void {
    for (let other = 0; other < this.index; other++) {
      if (spans[other]?.storage === span.storage && (modes[other] !== 'read' || modes[this.index] !== 'read')) {
        throw new ArgumentError(
          `${this.subject} got the same image as an earlier parameter, and one of them is written. Copy it first`,
        );
      }
    }
  }
}
