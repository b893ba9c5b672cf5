"""The way in for `conjury` and `python -m conjury`."""


def main() -> None:
    """The commands load here, not on import: each worker process imports its parent's script."""
    try:
        from conjury import cli
    except KeyboardInterrupt:
        raise SystemExit(130) from None
    cli.main()


if __name__ == "__main__":
    main()
