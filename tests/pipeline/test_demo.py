def test_the_demo_learns_real_translations(cli):
    result = cli("demo", "-o", "out")
    assert result.returncode == 0, result.stderr
    assert all(part in result.stdout for part in ("espíritu santo", "merged", "averaged", "cannot"))
    assert (
        "rey"
        in cli("translate", "out/space", "--from", "en", "--to", "es", "King", "-k", "3").stdout
    )
