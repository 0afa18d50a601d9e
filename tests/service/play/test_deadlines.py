def test_a_time_out_before_everyone_has_moved_aborts(desk):
    desk.start([1, 2], "30s")
    desk.wait(29)
    assert desk.game()["status"] == "playing"
    desk.wait(2)
    assert desk.game()["status"] == "aborted"
