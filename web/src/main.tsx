import './styles/tokens.css';
import './styles/base.css';
import './styles/controls.css';
import { render } from 'preact';
import { App } from './app/App';
import { findRoute } from './app/routes';
import { followLinks } from './lib/router';

followLinks((path) => findRoute(path) !== undefined);
render(<App />, document.getElementById('app') ?? document.body);
