/** The list of files that can be downloaded. */
import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import type { Product } from './products.js';

interface Props {
  readonly products: readonly Product[];
  readonly onChoose: (product: Product) => void;
}

/** A button that opens the list. As a popover, the list closes on Escape or a click outside it. */
export function DownloadMenu({ products, onChoose }: Props): JSX.Element {
  const menu = useRef<HTMLDivElement>(null);
  const choose = (product: Product): void => {
    menu.current?.hidePopover();
    onChoose(product);
  };
  return (
    <>
      <button type="button" popovertarget="downloads">
        Download
      </button>
      <div id="downloads" class="popover menu" popover="auto" ref={menu}>
        {products.map((product) => (
          <button key={product.label} type="button" class="plain" onClick={() => choose(product)}>
            <b>{product.label}</b>
            <span>{product.name}</span>
          </button>
        ))}
        {products.length === 1 && <p>The page, the map and the flowcharts are offered once there is a game to read.</p>}
      </div>
    </>
  );
}
