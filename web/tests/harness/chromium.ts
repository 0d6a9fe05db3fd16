import { chromium, type Browser } from 'playwright-core';
import { findProgram } from './programs';

/** The first five draw each window's own toolbar, which doubles a test's time. The flag replaces Playwright's list. */
const UNWANTED_FEATURES = [
  'WebUIOmniboxPopup',
  'WebUIOmniboxAimPopup',
  'InitialWebUI',
  'WebUIReloadButton',
  'SpareRendererForSitePerProcess',
  'HttpsUpgrades',
  'MediaRouter',
  'OptimizationHints',
  'PaintHolding',
  'Translate',
];

export function launchChromium(...flags: string[]): Promise<Browser> {
  const executablePath = findProgram('KHAGAN_CHROMIUM', 'chromium', 'chromium-browser', 'google-chrome');
  const args = ['--disable-gpu', `--disable-features=${UNWANTED_FEATURES.join()}`, ...flags];
  return chromium.launch({ executablePath, args });
}
