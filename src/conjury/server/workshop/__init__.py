"""Card sets at full size: their faces, their faults, and sheets to cut out. It knows no HTTP."""
