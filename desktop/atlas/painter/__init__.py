"""The one painter of maps: for the screen, PNG, SVG and PDF. It needs no window."""
