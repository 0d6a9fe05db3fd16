import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import typescript from 'typescript-eslint';

export default defineConfig(
  { ignores: ['dist', 'src/generated', 'npm/generated'] },
  js.configs.recommended,
  {
    files: ['**/*.{ts,tsx}'],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    rules: { eqeqeq: ['error', 'smart'], 'no-console': ['error', { allow: ['info'] }] },
  },
  {
    files: ['src/**/*.{ts,tsx}'],
    ignores: ['src/lib/router.ts'],
    rules: {
      'no-restricted-properties': [
        'error',
        ...['pushState', 'replaceState'].map((property) => ({
          property,
          message: 'The router would not know: use navigate, rewriteAddress or useRewrite of lib/router.',
        })),
      ],
    },
  },
);
