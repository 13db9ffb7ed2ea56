import { createRoot } from 'react-dom/client';
import './styles/index.css';
import { Notice } from './ui/tone.js';

const root = document.getElementById('root');
if (root) createRoot(root).render(<Notice tone="info" title="pdfRelay Webhooks" />);
