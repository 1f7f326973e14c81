"""Changes to a project's rules and corrections, made from the workbench."""
