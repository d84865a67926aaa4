//! FluidNC and grblHAL over a network, whose answers come late and whose link may die unseen.

use super::*;

fn owner(name: &str) -> Owner {
    Owner::new(name, "", |setup| setup.is_networked = true)
}

#[test]
fn a_greeting_to_each_new_client_is_not_taken_for_a_restart() {
    let owner = owner("grblhal");
    owner.run([jog(20.0, 10.0), Command::SetOrigin]).unwrap();
    owner.plot_until(stop);
    owner.resume().unwrap();
    owner.assert_drew_at([20.0, 10.0]);
}

#[test]
fn a_link_that_falls_silent_is_given_up_within_seconds_at_any_moment() {
    for name in ["fluidnc-servo", "fluidnc-wall", "grblhal"] {
        for tenths in (0..120).step_by(3) {
            let (owner, dies_at) = (owner(name), f64::from(tenths) / 10.0);
            let simulator = owner.rig.simulator.clone();
            let link = owner.rig.tampered(move |bytes| {
                bytes.retain(|_| simulator.borrow().now().as_secs_f64() < dies_at);
            });
            let job = job(&owner.profile, &scribble(5, 30));
            let fault = Machine::connect(link, &owner.profile, IfBusy::Refuse)
                .and_then(|mut machine| {
                    machine.settle_origin(machine.origin_state(None), None)?;
                    machine
                        .plot(&job, JobPosition::default(), &mut Script::default())
                        .map_err(|it| it.fault)
                })
                .unwrap_err();
            // The answers to lines that it already holds still come.
            let seconds = owner.rig.seconds() - dies_at;
            assert!(
                seconds < 14.0 && !fault.to_string().contains("cable"),
                "{name}: {seconds}, {fault}"
            );
        }
    }
}

#[test]
fn a_network_that_falters_for_a_few_seconds_costs_nothing() {
    let falter: Mishap = |machine| {
        machine.inject(sim::Glitch::Stall(Duration::from_secs(4)));
        None
    };
    for name in ["fluidnc", "grblhal"] {
        let owner = owner(name);
        owner.presence.borrow_mut().mishap = Some(falter);
        owner.assert_plots();
    }
}
