/** Stands for `Intl.Segmenter` in the command. `string-width` makes one as it loads, which takes 15 ms that most runs have no use for. */
class LazySegmenter {
  private real: Intl.Segmenter | undefined;

  constructor(private readonly locale?: string) {}

  segment(text: string): Intl.Segments {
    const { Segmenter } = Intl;
    this.real ??= new Segmenter(this.locale);
    return this.real.segment(text);
  }
}

export { LazySegmenter as 'Intl.Segmenter' };
